// The plugin and the runtime are there, and nothing is ever placed.
#include "cost/placement.hpp"
#include "cost/variants/variant.hpp"

void cost::run_variant(std::uint64_t rounds) {
  const auto subject = linked_workload.ordinary();
  for (const void* block : measure(*subject, rounds)) require_ordinary(block);
}
