// The plugin's hot calls. Each settles the common cases in line, and otherwise jumps to a function
// that asks the library.
#include <numatype/abi.hpp>

#include "interposers.hpp"

using namespace numatype::detail;

namespace {

/// The answer of `glance` where only the library can tell.
constexpr slot unsure = defers + 1;

[[gnu::always_inline]] inline bool may_be_tracked(const void* owner) {
  return filter.suspicion(address_of(owner)) != 0;
}

/// Whether an owner outside the windows surely means the ordinary heap, be it on the stack or not.
[[gnu::always_inline]] inline bool is_plainly_ordinary(const void* unreserved) {
  return (filter.suspicion(address_of(unreserved)) | this_thread.current) == 0;
}

[[gnu::always_inline]] inline slot glance(const void* owner) {
  if (is_reserved(owner)) {
    const slot answer = chunk_of(owner).answer();
    return likely(answer != 0) ? answer : unsure;
  }
  if (may_be_tracked(owner)) return unsure;
  if (is_null_or_on_stack(owner)) return defers;
  return likely(this_thread.stack_size != 0) ? ordinary_slot : unsure;
}

[[gnu::always_inline]] inline slot or_current(slot answer) {
  return answer == defers ? this_thread.current : answer;
}

[[gnu::always_inline]] inline slot resolve(const void* inner, const void* outer) {
  const slot answer = look_up(inner);
  return or_current(answer == defers ? look_up(outer) : answer);
}

template <form Kind>
[[gnu::noinline]] void* new_after_lookup(std::size_t size, const void* inner, const void* outer) {
  return placed_new<Kind>(size, resolve(inner, outer));
}

template <form Kind>
[[gnu::noinline]] void* new_in_slot(std::size_t size, slot place) {
  return placed_new<Kind>(size, place);
}

template <form Kind>
[[gnu::always_inline]] inline void* new_for(std::size_t size, const void* owner) {
  if (!is_reserved(owner) && likely(is_plainly_ordinary(owner))) return ordinary_new<Kind>(size);
  const slot answer = glance(owner);
  if (answer == unsure) return new_after_lookup<Kind>(size, owner, nullptr);
  return new_in_slot<Kind>(size, or_current(answer));
}

template <form Kind>
[[gnu::always_inline]] inline void* new_for(std::size_t size, const void* inner,
                                            const void* outer) {
  if (!is_reserved(inner) && !is_reserved(outer) &&
      likely(is_plainly_ordinary(inner) && !may_be_tracked(outer))) {
    return ordinary_new<Kind>(size);
  }
  const slot answer = glance(inner);
  if (answer == defers) return new_for<Kind>(size, outer);
  if (answer == unsure) return new_after_lookup<Kind>(size, inner, outer);
  return new_in_slot<Kind>(size, answer);
}

/// A token is the slot to go back to, plus one.
[[gnu::always_inline]] inline unsigned switch_to(slot wanted) {
  const slot outer = this_thread.current;
  if (wanted == outer) return 0;
  this_thread.current = wanted;
  return outer + 1;
}

// A preserve_most function that calls an ordinary one saves all registers first, so such calls are
// kept in functions of their own.

[[gnu::noinline, clang::preserve_most]] unsigned enter_after_lookup(const void* owner) noexcept {
  return switch_to(or_current(look_up(owner)));
}

[[gnu::noinline, clang::preserve_most]] unsigned enter_after_lookup(const void* inner,
                                                                    const void* outer) noexcept {
  return switch_to(resolve(inner, outer));
}

[[gnu::noinline, clang::preserve_most]] const void* pick_after_lookup(const void* inner,
                                                                      const void* outer) noexcept {
  return look_up(inner) == defers ? outer : inner;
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
  if (!is_reserved(owner) && likely(is_plainly_ordinary(owner))) return 0;
  const slot answer = glance(owner);
  if (answer == unsure) [[clang::musttail]]
    return enter_after_lookup(owner);
  return answer == defers ? 0 : switch_to(answer);
}

[[gnu::weak, clang::preserve_most]] unsigned numatype_abi1_enter2(const void* inner,
                                                                  const void* outer) noexcept {
  if (!is_reserved(inner) && !is_reserved(outer) &&
      likely(is_plainly_ordinary(inner) && !may_be_tracked(outer))) {
    return 0;
  }
  slot answer = glance(inner);
  if (answer == defers) answer = glance(outer);
  if (answer == unsure) [[clang::musttail]]
    return enter_after_lookup(inner, outer);
  return answer == defers ? 0 : switch_to(answer);
}

[[gnu::weak, clang::preserve_most]] void numatype_abi1_leave(unsigned token) noexcept {
  if (token != 0) this_thread.current = token - 1;
}

[[gnu::weak, clang::preserve_most]] const void* numatype_abi1_pick(const void* inner,
                                                                   const void* outer) noexcept {
  if (is_reserved(inner)) return inner;
  const slot answer = glance(inner);
  if (answer == unsure) [[clang::musttail]]
    return pick_after_lookup(inner, outer);
  return answer == defers ? outer : inner;
}
