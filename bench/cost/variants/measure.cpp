#include <valgrind/callgrind.h>

#include <cinttypes>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "cost/placement.hpp"
#include "cost/programs/peak_memory.hpp"
#include "cost/variants/variant.hpp"
#include "random.hpp"
#include "stopwatch.hpp"

namespace cost {
namespace {

constexpr std::uint64_t warm_up_rounds = 20;

std::uint64_t run_rounds(workload& subject, std::uint64_t rounds) {
  std::uint64_t digest = 0;
  for (std::uint64_t i = 0; i < rounds; ++i) digest = bench::scramble(digest + subject.round());
  return digest;
}

}  // namespace

addresses measure(workload& subject, std::uint64_t rounds) {
  run_rounds(subject, warm_up_rounds);

  const bench::stopwatch watch;
  CALLGRIND_START_INSTRUMENTATION;
  CALLGRIND_TOGGLE_COLLECT;
  const std::uint64_t digest = run_rounds(subject, rounds);
  CALLGRIND_TOGGLE_COLLECT;
  const double seconds = watch.seconds();
  std::printf("{\"seconds\": %.9f, \"digest\": %" PRIu64 ", \"peak_kib\": %ld}\n", seconds, digest,
              peak_resident_kib());

  addresses blocks = subject.blocks();
  require(!blocks.empty(), "the workload owns no block to check");
  blocks.push_back(&subject);
  return blocks;
}

}  // namespace cost

int main(int argc, char** argv) {
  cost::require(argc == 2, "expected one argument: the number of rounds");
  cost::run_variant(std::strtoull(argv[1], nullptr, 10));
}
