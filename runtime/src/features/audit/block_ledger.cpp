#include "block_ledger.hpp"

#include <numatype/nodes.hpp>

namespace numatype::detail::auditing {

void block_ledger::add(address_range block, int node, member_paths::id path, contents known) {
  const void* start = block.pointer();
  const bool is_new = !walked_.contains(start, node) && starts_.insert(start, node);
  const amount added{is_new ? 1U : 0U, counted_.insert(block, node)};
  if (known == contents::walked) walked_.insert(block, node);
  if (known == contents::unexplored && is_new) doubts_.push_back({start, node, path});
  if (added.blocks == 0 && added.bytes == 0) return;

  if (node == ordinary) {
    found_.unplaced += added;
    return;
  }
  found_.checked += added;
  found_.has_placed_part = true;
  if (const auto wrong = judge_.judge(start, block.size, node)) {
    // The start of a block may have passed before its rest was known.
    const bool is_first = misplaced_.insert(start, node);
    misplaced_.insert(block, node);
    found_.misplaced[{path, *wrong}] += {is_new || is_first ? 1U : 0U, added.bytes};
  }
}

void block_ledger::close() {
  for (const doubt& each : doubts_)
    if (!walked_.contains(each.address, each.node))
      found_.not_followed.emplace(each.path, "the rest of a larger block");
  found_.kernel_refused = judge_.kernel_refused();
}

}  // namespace numatype::detail::auditing
