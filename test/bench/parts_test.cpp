// The parts of the workloads whose faults no workload's own check would show.
#include <numaif.h>

#include <catch2/catch.hpp>
#include <cmath>
#include <cstdint>
#include <memory>
#include <numatype.hpp>
#include <set>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/partitioned.hpp"
#include "workloads/mixes.hpp"
#include "workloads/search_tree.hpp"
#include "workloads/zipfian.hpp"

namespace bench {
namespace {

struct numbers {
  std::vector<int> values;
};

/// Fails in its threads, or in its check.
class faulty : public workload {
 public:
  explicit faulty(bool while_running) : while_running_(while_running) {}

  [[nodiscard]] description describe() const override { return {1, 1}; }
  void run(team& threads, double seconds) override {
    threads.repeat_for(seconds, [this](worker& /*self*/) { expect(!while_running_, "planted"); });
  }
  void check() const override { expect(while_running_, "planted"); }
  void survey(census& /*blocks*/) const override {}

 private:
  bool while_running_;
};

TEST_CASE("a wrong answer fails the program") {
  const bool while_running = GENERATE(true, false);
  std::string name = "faulty", duration = "-D0.001";
  std::vector<char*> arguments{name.data(), duration.data()};
  command_line flags(name, "");
  CHECK(run_program(flags, 2, arguments.data(), [&](const settings&, team&) {
          return std::make_unique<faulty>(while_running);
        }) == 1);
}

/// The calling thread's, or -1 where the kernel does not say.
int memory_policy() {
  int mode = -1;
  get_mempolicy(&mode, nullptr, 0, nullptr, 0);
  return mode;
}

TEST_CASE("AutoNUMA follows the workers, and not the thread that checks and surveys") {
  const int inherited = memory_policy();
  std::string name = "faulty", one_thread = "-t1", duration = "-D0.001";
  std::vector<char*> arguments{name.data(), one_thread.data(), duration.data()};
  command_line flags(name, "");
  int of_main = 0, of_worker = 0;
  run_program(flags, 3, arguments.data(), [&](const settings&, team& threads) {
    of_main = memory_policy();
    threads.each([&](worker& /*self*/) { of_worker = memory_policy(); });
    return std::make_unique<faulty>(false);
  });
  CHECK(of_worker == inherited);
  CHECK(of_main == (inherited == MPOL_DEFAULT ? MPOL_LOCAL : inherited));
  CHECK(memory_policy() == inherited);
}

TEST_CASE("--DS_config decides where a part's memory is") {
  const std::string data_config = GENERATE("numa", "interleaved", "regular");
  const settings config{.data_config = data_config, .nodes = 3, .threads = 2};
  team threads(config);
  const partitioned<numbers> parts(config, threads, 7,
                                   [](numbers& part, std::uint64_t) { part.values.resize(9); });
  for (int index = 0; index < 7; ++index) {
    const int expected = data_config == "numa"          ? index % 3
                         : data_config == "interleaved" ? numatype::interleaved
                                                        : numatype::ordinary;
    CHECK(numatype::node_of(parts[index].values.data()).value_or(numatype::ordinary) == expected);
  }
}

TEST_CASE("local picks reach all of a node's parts, and remote picks all the others") {
  const settings config{.nodes = 3, .threads = 3};
  team threads(config);
  const partitioned<numbers> parts(config, threads, 7);
  worker self{.index = 1, .node = 1, .random = random_stream(1)};
  std::set<std::uint64_t> local, remote;
  for (int i = 0; i < 1000; ++i) {
    local.insert(parts.pick(self, 100));
    remote.insert(parts.pick(self, 0));
  }
  CHECK(local == std::set<std::uint64_t>{1, 4});
  CHECK(remote == std::set<std::uint64_t>{0, 2, 3, 5, 6});
}

TEST_CASE("a part's keeper is on its home node") {
  const settings config{.nodes = 4, .threads = 7};
  std::set<std::uint64_t> keepers;
  for (std::uint64_t part = 0; part < 20; ++part) {
    CHECK(config.home_of(config.keeper_of(part)) == config.home_of(part));
    keepers.insert(config.keeper_of(part));
  }
  CHECK(keepers == std::set<std::uint64_t>{0, 1, 2, 3, 4, 5, 6});
}

TEST_CASE("the search tree agrees with std::set") {
  search_tree tree;
  std::set<std::uint64_t> model;
  random_stream random(1);
  for (int i = 0; i < 5000; ++i) {
    const std::uint64_t added = random.below(200), removed = random.below(200);
    REQUIRE(tree.contains(added) == model.contains(added));
    tree.insert(added);
    model.insert(added);
    REQUIRE(tree.remove(removed) == (model.erase(removed) == 1));
  }
}

TEST_CASE("Zipfian ranks follow their law") {
  constexpr int count = 1000, draws = 200'000;
  const zipfian popularity(count, 0.99);
  random_stream random(1);
  std::vector<int> drawn(count);
  for (int i = 0; i < draws; ++i) ++drawn.at(popularity.rank(random));

  double all_weight = 0;
  for (int rank = 0; rank < count; ++rank) all_weight += std::pow(rank + 1, -0.99);
  double expected = 0, seen = 0;
  for (int rank = 0; rank < count; ++rank) {
    expected += std::pow(rank + 1, -0.99) / all_weight;
    seen += static_cast<double>(drawn[rank]) / draws;
    REQUIRE(seen == Approx(expected).margin(0.025));
  }
}

TEST_CASE("threads are dealt to mixes by their shares") {
  std::string dealt;
  for (const thread_mix& mix : deal_mixes(parse_mixes("A-50-50-25,d-100-0-75", ""), 4)) {
    dealt += mix.letter + std::to_string(mix.local_percent) + ' ';
  }
  CHECK(dealt == "A50 D100 D100 D100 ");
}

}  // namespace
}  // namespace bench
