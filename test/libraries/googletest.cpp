// Runs GoogleTest's own tests from inside a placed object.
#include <gtest/gtest.h>

#include <memory>
#include <numatype.hpp>

namespace {

// The records that make and run the fixtures were allocated before main, so they would answer for
// themselves and make ordinary ones. Giving each to node 1 puts every test's body on that node.
void place_records() {
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int i = 0; i < all.total_test_suite_count(); ++i) {
    const testing::TestSuite& suite = *all.GetTestSuite(i);
    for (int j = 0; j < suite.total_test_count(); ++j) {
      numatype_abi1_track(suite.GetTestInfo(j), sizeof(testing::TestInfo), 1);
    }
  }
}

struct Runner {
  int run(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    place_records();
    return RUN_ALL_TESTS();
  }
};

TEST(Placement, FixturesAndWhatTheirTestsAllocateArePlaced) {
  EXPECT_EQ(numatype::node_of(this), 1);
  EXPECT_EQ(numatype::node_of(std::make_unique<int>().get()), 1);
}

}  // namespace

int main(int argc, char** argv) { return std::make_unique<numa<Runner, 1>>()->run(argc, argv); }
