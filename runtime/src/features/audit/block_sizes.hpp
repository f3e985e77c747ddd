// Asks the allocators how large a block is, given an address that may be no block's.
#pragma once

#include <cstddef>

#include "address_space.hpp"

namespace numatype::detail::auditing {

struct allocation {
  /// Of the block that the address is in. 0 if no allocator can tell.
  std::size_t size = 0;
  /// False if the address is certainly not its start. An arena cannot say that it is.
  bool may_start_here = false;
  /// What the allocator adds to the smallest requests.
  std::size_t slack = 0;

  /// Whether a request for that many bytes could not have given so large a block.
  [[nodiscard]] bool exceeds(std::size_t request, std::size_t alignment) const;
};

class block_sizes {
 public:
  block_sizes(const address_space& memory, const fault_guard& guard);

  [[nodiscard]] allocation at(const void* address) const;

 private:
  [[nodiscard]] allocation in_window(const void* address) const;
  [[nodiscard]] std::size_t in_glibc(const void* address) const;

  const address_space& memory_;
  const fault_guard& guard_;
  bool uses_glibc_;
};

}  // namespace numatype::detail::auditing
