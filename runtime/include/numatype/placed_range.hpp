#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <numatype/nodes.hpp>
#include <utility>

namespace numatype {
namespace detail {

/// Null, or what is wrong with the bytes. `ticket` is left alone if there will be nothing to end.
[[gnu::visibility("default")]] const char* begin_placed_range(const void* address, std::size_t size,
                                                              int k,
                                                              std::uint64_t& ticket) noexcept;
[[gnu::visibility("default")]] void end_placed_range(std::uint64_t ticket) noexcept;

[[noreturn, gnu::cold]] inline void reject_range(const void* address, std::size_t size,
                                                 const char* reason) {
  char text[192];
  std::snprintf(text, sizeof text, "numatype: placed_range: the %zu bytes at %p %s", size, address,
                reason);
  fail<std::out_of_range>(text);
}

}  // namespace detail

/// While it lives, every page that the bytes touch is bound to node `k`, and what the objects in
/// them own goes to `k`. It neither maps nor unmaps anything.
class placed_range {
 public:
  [[nodiscard]] placed_range(const void* address, std::size_t bytes, int k) {
    detail::checked_placement("placed_range", k);
    if (const char* reason = detail::begin_placed_range(address, bytes, k, ticket_)) {
      detail::reject_range(address, bytes, reason);
    }
  }

  placed_range(placed_range&& other) noexcept : ticket_(std::exchange(other.ticket_, 0)) {}

  placed_range& operator=(placed_range&& other) noexcept {
    placed_range taken(std::move(other));
    std::swap(ticket_, taken.ticket_);
    return *this;
  }

  ~placed_range() {
    if (ticket_ != 0) detail::end_placed_range(ticket_);
  }

 private:
  std::uint64_t ticket_ = 0;
};

}  // namespace numatype
