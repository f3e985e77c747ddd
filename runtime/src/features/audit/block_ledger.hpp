// Counts each block and each byte once for each node that it is held to, however many pointers
// lead to it or into it.
#pragma once

#include <vector>

#include "address_set.hpp"
#include "block_judge.hpp"
#include "findings.hpp"

namespace numatype::detail::auditing {

class block_ledger {
 public:
  enum class contents {
    walked,     ///< Every object in the range is visited, so a pointer into it adds nothing.
    unknown,    ///< Only the size is known.
    unexplored  ///< It may hold objects that own memory, beyond the one that is visited.
  };

  block_ledger(findings& found, const fault_guard& guard) : found_(found), judge_(guard) {}

  void add(address_range block, int node, member_paths::id path, contents known);

  bool has_counted(const void* address, int node) { return counted_.contains(address, node); }

  /// Reports the unexplored blocks that no other way has led through.
  void close();

 private:
  struct doubt {
    const void* address;
    int node;
    member_paths::id path;
  };

  findings& found_;
  block_judge judge_;
  address_set starts_;
  address_set counted_;
  address_set walked_;
  address_set misplaced_;
  std::vector<doubt> doubts_;
};

}  // namespace numatype::detail::auditing
