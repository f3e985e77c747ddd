#include "harness/onlooker.hpp"

#include <numa.h>
#include <numaif.h>

namespace bench {

onlooker::onlooker() : nodes_(numa_allocate_nodemask(), numa_bitmask_free) {
  if (get_mempolicy(&mode_, nodes_->maskp, nodes_->size + 1, nullptr, 0) != 0) return;
  // AutoNUMA serves only the default policy, and one that asks for it. Allocation stays as it was.
  const int unbalanced = mode_ == MPOL_DEFAULT ? MPOL_LOCAL : mode_ & ~MPOL_F_NUMA_BALANCING;
  changed_ = set_mempolicy(unbalanced, nodes_->maskp, nodes_->size + 1) == 0;
}

onlooker::~onlooker() {
  if (changed_) set_mempolicy(mode_, nodes_->maskp, nodes_->size + 1);
}

}  // namespace bench
