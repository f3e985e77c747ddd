// The workload is a numa<>.
#include "cost/placement.hpp"
#include "cost/variants/variant.hpp"

void cost::run_variant(std::uint64_t rounds) {
  const auto subject = linked_workload.placed();
  for (const void* block : measure(*subject, rounds)) require_placed(block, home_node);
}
