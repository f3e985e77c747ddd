// The public interface, as far as one node can show it.
#include <catch2/catch.hpp>
#include <map>
#include <numa_nodemap.hpp>
#include <numathreads.hpp>
#include <numatype/allocator.hpp>
#include <numatype/make_on.hpp>
#include <numatype/stats.hpp>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "blocks.hpp"
#include "kernel.hpp"

using namespace numatype;
using kernel::mebibyte;

static_assert(sizeof(thread_numa<1>) == sizeof(std::thread));
static_assert(!std::is_move_constructible_v<scope>);

TEST_CASE("scopes nest, and end when an exception passes", "[interface]") {
  std::array<int, 4> seen{};
  try {
    const scope outer(1);
    seen[0] = current_node();
    {
      const scope inner(ordinary);
      seen[1] = current_node();
    }
    seen[2] = current_node();
    const scope last(interleaved);
    seen[3] = current_node();
    throw std::exception();
  } catch (const std::exception&) {
    CHECK(current_node() == ordinary);
  }
  CHECK(seen == std::array{1, ordinary, 1, interleaved});
}

TEST_CASE("make_on places an object, and what its constructor allocates", "[interface]") {
  const std::unique_ptr<std::string> text = make_on<std::string>(2, 100, 'x');
  CHECK(*text == std::string(100, 'x'));
  CHECK(node_of(text.get()) == 2);
  CHECK(node_of(text->data()) == 2);
  CHECK(node_of(make_on<int[]>(3, 10).get()) == 3);
  CHECK(node_of(make_on<int>(ordinary).get()) == std::nullopt);
}

TEST_CASE("a bad node is rejected", "[interface]") {
  for (const int k : {32, -3}) {
    CHECK_THROWS_AS(scope(k), std::out_of_range);
    CHECK_THROWS_AS(make_on<int>(k), std::out_of_range);
  }
  for (const int k : {32, interleaved, ordinary}) {
    CHECK_THROWS_AS(start_thread(k, [] {}), std::out_of_range);
    CHECK_THROWS_AS(physical_node(k), std::out_of_range);
    CHECK_THROWS_AS(remap(k, physical_node(0)), std::out_of_range);
  }
  CHECK_THROWS_AS(remap(0, 5000), std::out_of_range);
  CHECK_THROWS_AS(pin_this_thread(spread::dense, -1), std::out_of_range);
  CHECK_THROWS_WITH(make_on<int>(40), Catch::StartsWith("numatype: make_on: 40 is not"));
}

TEST_CASE("NumaAllocator serves standard containers", "[interface]") {
  struct alignas(256) wide {
    char byte;
  };
  const std::vector<wide, NumaAllocator<wide, 2>> rows(3);
  CHECK(node_of(rows.data()) == 2);
  CHECK(reinterpret_cast<std::uintptr_t>(rows.data()) % 256 == 0);

  using pair = std::pair<const int, int>;
  const std::map<int, int, std::less<>, NumaAllocator<pair, 3>> map = {{1, 2}};
  CHECK(node_of(&map.at(1)) == 3);
  CHECK_THROWS_AS((NumaAllocator<int, 1>().allocate(SIZE_MAX / 2)), std::bad_alloc);
}

TEST_CASE("a pinned thread takes its arguments as std::thread does", "[interface]") {
  int sum = 0;
  int node = 0;
  const auto add = [&node](int& total, std::unique_ptr<int> term) {
    total += *term;
    node = current_node();
  };
  thread_numa<1>(add, std::ref(sum), std::make_unique<int>(3)).join();
  start_thread(2, add, std::ref(sum), std::make_unique<int>(4)).join();
  CHECK(sum == 7);
  CHECK(node == ordinary);
}

TEST_CASE("stats counts the pages that have been written", "[interface]") {
  const block memory = block_on(7, 6 * mebibyte);
  std::memset(memory.get(), 1, 3 * mebibyte);
  const usage used = stats();
  CHECK(used.resident_bytes(7) >= 3 * mebibyte);
  CHECK(used.resident_bytes(7) < 4 * mebibyte);
  CHECK(used.resident_bytes(7, kernel::node_of(memory.get())) == used.resident_bytes(7));
  CHECK(used.resident_bytes(8) == 0);
  CHECK(get_numa_node_id(memory.get()) == kernel::node_of(memory.get()));

  std::ostringstream text;
  text << used;
  CHECK_THAT(text.str(), Catch::Contains("logical node 7: 3."));
}
