// The plugin's hot calls. Each settles the commonest cases itself, and jumps to a function of its
// own for each rarer one, so that no path pays for the registers that another needs. The stages:
// an untracked owner; one whose answer the thread remembers; one that the library must look up.
#include <numatype/abi.hpp>

#include "interposers.hpp"

using namespace numatype::detail;

namespace {

[[gnu::always_inline]] inline unsigned suspicion(const void* owner) {
  return process.filter.suspicion(address_of(owner));
}

/// Whether an owner outside the windows surely means the ordinary heap, be it on the stack or not.
[[gnu::always_inline]] inline bool is_plainly_ordinary(const void* unreserved) {
  return static_cast<std::uint16_t>(suspicion(unreserved) | this_thread.current) == 0;
}

/// What `recall` gives where only the library can tell.
constexpr slot unknown = defers + 1;

[[gnu::always_inline]] inline slot recall(const void* owner) {
  if (window_of(owner) != ordinary_slot && suspicion(owner) == 0) return window_of(owner);
  const remembered_answer& memory = memory_for(owner);
  if (memory.inverted_address != ~address_of(owner)) [[unlikely]]
    return unknown;
  if (memory.version != process.filter.version(address_of(owner))) [[unlikely]]
    return unknown;
  return memory.answer;
}

template <slot Ask(const void*)>
[[gnu::always_inline]] inline slot resolve(const void* inner, const void* outer) {
  slot answer = Ask(inner);
  if (answer == defers && outer != nullptr) answer = Ask(outer);
  return answer == defers ? this_thread.current : answer;
}

template <form Kind>
[[gnu::noinline]] void* new_in_any_slot(std::size_t size, slot place) {
  return place == ordinary_slot ? ordinary_new<Kind>(size) : new_in_slot<Kind>(size, place);
}

template <form Kind>
[[gnu::noinline]] void* new_after_lookup(std::size_t size, const void* inner, const void* outer) {
  return new_in_any_slot<Kind>(size, resolve<look_up>(inner, outer));
}

template <form Kind>
[[gnu::noinline]] void* new_from_memory(std::size_t size, const void* inner, const void* outer) {
  const slot answer = resolve<recall>(inner, outer);
  if (answer == unknown) [[unlikely]]
    return new_after_lookup<Kind>(size, inner, outer);
  return new_in_any_slot<Kind>(size, answer);
}

template <form Kind>
[[gnu::always_inline]] inline void* new_in_window(std::size_t size, const void* reserved) {
  if (const slot answer = slice_of(reserved).answer()) [[likely]]
    return new_in_slot<Kind>(size, answer);
  return new_from_memory<Kind>(size, reserved, nullptr);
}

template <form Kind>
[[gnu::always_inline]] inline void* new_for(std::size_t size, const void* owner) {
  if (is_reserved(owner)) [[likely]]
    return new_in_window<Kind>(size, owner);
  if (suspicion(owner) == 0) [[likely]] {
    const slot current = this_thread.current;
    if (current == ordinary_slot) return ordinary_new<Kind>(size);
    if (is_null_or_on_stack(owner)) [[likely]]
      return new_in_slot<Kind>(size, current);
    if (this_thread.stack_is_known) return ordinary_new<Kind>(size);
  }
  return new_from_memory<Kind>(size, owner, nullptr);
}

template <form Kind>
[[gnu::always_inline]] inline void* new_for(std::size_t size, const void* inner,
                                            const void* outer) {
  if (is_reserved(inner)) [[likely]]
    return new_in_window<Kind>(size, inner);
  if (suspicion(inner) == 0) [[likely]] {
    if (is_null_or_on_stack(inner)) return new_for<Kind>(size, outer);
    if (this_thread.stack_is_known) [[likely]]
      return ordinary_new<Kind>(size);
  }
  return new_from_memory<Kind>(size, inner, outer);
}

[[gnu::always_inline]] inline unsigned switch_to(slot wanted) {
  const slot outer = this_thread.current;
  if (wanted == outer) return 0;
  this_thread.current = wanted;
  return token_for(outer);
}

[[gnu::noinline, clang::preserve_most]] unsigned enter_after_lookup(const void* owner) noexcept {
  return switch_to(resolve<look_up>(owner, nullptr));
}

[[gnu::noinline, clang::preserve_most]] unsigned enter_after_lookup(const void* inner,
                                                                    const void* outer) noexcept {
  return switch_to(resolve<look_up>(inner, outer));
}

[[gnu::noinline, clang::preserve_most]] unsigned enter_from_memory(const void* owner) noexcept {
  const slot answer = resolve<recall>(owner, nullptr);
  if (answer == unknown) [[clang::musttail]]
    return enter_after_lookup(owner);
  return switch_to(answer);
}

[[gnu::noinline, clang::preserve_most]] unsigned enter_from_memory(const void* inner,
                                                                   const void* outer) noexcept {
  const slot answer = resolve<recall>(inner, outer);
  if (answer == unknown) [[clang::musttail]]
    return enter_after_lookup(inner, outer);
  return switch_to(answer);
}

// The next two take one owner, or two of which the inner is known to defer. That one is passed
// along because a guard must preserve the register that it is in.

[[gnu::noinline, clang::preserve_most]] unsigned enter_outside_windows(auto... owners) noexcept {
  const void* owner = std::array{owners...}.back();
  if (suspicion(owner) == 0) [[likely]] {
    if (is_null_or_on_stack(owner)) return 0;
    if (this_thread.stack_is_known) return switch_to(ordinary_slot);
  }
  [[clang::musttail]] return enter_from_memory(owners...);
}

[[clang::preserve_most]] unsigned enter_last(auto... owners) noexcept {
  const void* owner = std::array{owners...}.back();
  if (is_reserved(owner)) {
    if (const slot answer = slice_of(owner).answer()) [[likely]]
      return switch_to(answer);
    [[clang::musttail]] return enter_from_memory(owners...);
  }
  if (is_plainly_ordinary(owner)) [[likely]]
    return 0;
  [[clang::musttail]] return enter_outside_windows(owners...);
}

[[gnu::noinline, clang::preserve_most]] const void* pick_after_lookup(const void* inner,
                                                                      const void* outer) noexcept {
  return look_up(inner) == defers ? outer : inner;
}

[[gnu::noinline, clang::preserve_most]] const void* pick_from_memory(const void* inner,
                                                                     const void* outer) noexcept {
  const slot answer = recall(inner);
  if (answer == unknown) [[clang::musttail]]
    return pick_after_lookup(inner, outer);
  return answer == defers ? outer : inner;
}

}  // namespace

[[gnu::weak]] void* numatype_abi1_new(std::size_t size, const void* owner) {
  return new_for<object_form>(size, owner);
}

[[gnu::weak]] void* numatype_abi1_new2(std::size_t size, const void* inner, const void* outer) {
  return new_for<object_form>(size, inner, outer);
}

[[gnu::weak]] void* numatype_abi1_new_array(std::size_t size, const void* owner) {
  return new_for<array_form>(size, owner);
}

[[gnu::weak]] void* numatype_abi1_new_array2(std::size_t size, const void* inner,
                                             const void* outer) {
  return new_for<array_form>(size, inner, outer);
}

[[gnu::weak, clang::preserve_most]] unsigned numatype_abi1_enter(const void* owner) noexcept {
  [[clang::always_inline, clang::musttail]] return enter_last(owner);
}

[[gnu::weak, clang::preserve_most]] unsigned numatype_abi1_enter2(const void* inner,
                                                                  const void* outer) noexcept {
  if (is_reserved(inner)) {
    if (const slot answer = slice_of(inner).answer()) [[likely]]
      return switch_to(answer);
  } else if (suspicion(inner) == 0) [[likely]] {
    if (is_null_or_on_stack(inner)) [[clang::noinline, clang::musttail]]
      return enter_last(inner, outer);
    if (this_thread.stack_is_known) [[likely]]
      return switch_to(ordinary_slot);
  }
  [[clang::musttail]] return enter_from_memory(inner, outer);
}

[[gnu::weak, clang::preserve_most]] void numatype_abi1_leave(unsigned token) noexcept {
  if (token != 0) this_thread.current = static_cast<std::uint16_t>(token);
}

[[gnu::weak, clang::preserve_most]] const void* numatype_abi1_pick(const void* inner,
                                                                   const void* outer) noexcept {
  if (is_reserved(inner) && slice_of(inner).answer() != ordinary_slot) return inner;
  if (suspicion(inner) == 0) [[likely]] {
    if (is_null_or_on_stack(inner)) return outer;
    if (this_thread.stack_is_known) [[likely]]
      return inner;
  }
  [[clang::musttail]] return pick_from_memory(inner, outer);
}
