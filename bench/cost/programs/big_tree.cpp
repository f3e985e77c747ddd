// Fills a std::map with as many random keys as its argument says, and times random lookups.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>

#include "cost/placement.hpp"
#include "cost/programs/peak_memory.hpp"
#include "random.hpp"
#include "stopwatch.hpp"

namespace {

using tree = std::map<std::uint64_t, std::uint64_t>;

constexpr std::uint64_t lookups = 500'000;

double time_lookups(const tree& values) {
  bench::random_stream random(1);
  const bench::stopwatch watch;
  for (std::uint64_t i = 0; i < lookups; ++i) {
    const std::uint64_t wanted = random.below(values.size());
    cost::require(values.at(bench::scramble(wanted)) == wanted, "a lookup gave the wrong value");
  }
  return watch.seconds();
}

void measure(tree& values, std::uint64_t nodes) {
  for (std::uint64_t i = 0; i < nodes; ++i) values.emplace(bench::scramble(i), i);
  const double seconds = time_lookups(values);
  std::printf("{\"seconds\": %.9f, \"peak_kib\": %ld}\n", seconds, cost::peak_resident_kib());
}

}  // namespace

int main(int argc, char** argv) {
  cost::require(argc == 2, "expected one argument: the number of nodes");
  const std::uint64_t nodes = std::strtoull(argv[1], nullptr, 10);
#ifdef COST_PLACEABLE
  const auto values = std::make_unique<numa<tree, 0>>();
  measure(*values, nodes);
  for (const auto& entry : *values) cost::require_placed(&entry, 0);
#else
  const auto values = std::make_unique<tree>();
  measure(*values, nodes);
#endif
  // Freeing the tree would take a second, and measure nothing.
  std::fflush(stdout);
  std::_Exit(EXIT_SUCCESS);
}
