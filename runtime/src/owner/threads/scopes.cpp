#include "owner/threads/scopes.hpp"

#include <bit>
#include <cstdint>
#include <numatype/scope.hpp>

#include "heap/observer.hpp"
#include "lifecycle/lifecycle.hpp"
#include "owner/threads/viewpoint.hpp"

namespace numatype::detail {
namespace {

constexpr std::uint8_t no_scope = defers;

constinit thread_local std::uint8_t innermost = no_scope;

struct outside {
  std::uint8_t current;
  std::uint8_t scope;
  std::uint16_t home;
};

}  // namespace

bool is_current_by_scope() noexcept { return innermost == this_thread.current; }

unsigned open_scope(int k, bool is_for_object) noexcept {
  const slot wanted = slot_to_place_on(k);
  const outside before{static_cast<std::uint8_t>(this_thread.current), innermost,
                       static_cast<std::uint16_t>(own_viewpoint().home)};
  this_thread.current = wanted;
  if (observer != nullptr && wanted != ordinary_slot)
    is_for_object ? observer->making_object() : observer->opening_scope(wanted);
  innermost = is_for_object ? no_scope : wanted;
  return std::bit_cast<unsigned>(before);
}

void close_scope(unsigned token) noexcept {
  const auto before = std::bit_cast<outside>(token);
  const slot home = own_viewpoint().home;
  innermost = before.scope;
  // The thread may have joined a node meanwhile.
  const bool goes_home = home != before.home && before.current != before.scope;
  this_thread.current = goes_home ? home : before.current;
}

}  // namespace numatype::detail
