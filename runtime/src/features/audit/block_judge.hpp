// Decides whether a block is in place: in its owner's window, and on that window's physical node.
//
// The first test alone would miss pages that the kernel put elsewhere. The second alone would pass
// an ordinary block that is on the right node by luck, as all are on a machine with one node.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>

#include "fault_guard.hpp"
#include "findings.hpp"

namespace numatype::detail::auditing {

class block_judge {
 public:
  explicit block_judge(const fault_guard& guard) : guard_(guard) {}

  /// What is wrong with a readable block whose owner is on logical node `expected`.
  std::optional<misplacement> judge(const void* block, std::size_t size, int expected);

  [[nodiscard]] bool kernel_refused() const { return kernel_refused_; }

 private:
  int first_node_other_than(int physical, const void* block, std::size_t size);
  int node_of_page(std::uintptr_t page);
  int ask_kernel(void* page);

  const fault_guard& guard_;
  std::unordered_map<std::uintptr_t, int> pages_;
  bool kernel_refused_ = false;
};

}  // namespace numatype::detail::auditing
