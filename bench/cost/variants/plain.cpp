// The baseline: no plugin and no runtime.
#include "cost/variants/variant.hpp"

void cost::run_variant(std::uint64_t rounds) { measure(*linked_workload.ordinary(), rounds); }
