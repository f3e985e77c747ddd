// mimalloc 3.0 and 3.1: a thread has heaps of its own, which take single pages from the arenas.
#include <atomic>
#include <csetjmp>
#include <utility>

#include "base/shared_state.hpp"
#include "heap/mimalloc/library.hpp"
#include "heap/mimalloc/version_3.hpp"

namespace numatype::detail::arena {
namespace {

constinit thread_local std::jmp_buf* way_out = nullptr;

/// These versions write to memory without asking whether they got it, so a refusal must not return
/// to them. They hold no lock then, and lose only the addresses that they had set aside.
template <class Call>
void* unless_refused(Call call) {
  std::jmp_buf here;
  if (_setjmp(here) != 0) return nullptr;
  way_out = &here;
  void* result = call();
  way_out = nullptr;
  return result;
}

/// 3.0.1 forgets that a page has aligned blocks when the page changes hands, and then takes their
/// addresses for those of whole blocks. So we align them ourselves, and put this before each.
struct shift_note {
  void* whole;
  std::uintptr_t seal;
};

/// A number that the block before holds only by a chance of 1 in 2^64.
std::uintptr_t seal_for(const void* block) {
  return (address_of(block) ^ address_of(&limits) << 16) * 0x9e3779b97f4a7c15;
}

shift_note* note_before(const void* block) {
  if (slice_of(block).used_for() != slice::arena_with_offsets) return nullptr;
  auto* note = reinterpret_cast<shift_note*>(address_of(block) - sizeof(shift_note));
  return std::atomic_ref(note->seal).load(std::memory_order_relaxed) == seal_for(block) ? note
                                                                                        : nullptr;
}

mi_heap_t* native(heap* source) { return reinterpret_cast<mi_heap_t*>(source); }

}  // namespace

constinit const traits limits = version_3_limits;

void set_options() noexcept {
  set_version_3_options();
  // All at once, or a refusal could come when a page is half set up.
  mi_option_set(mi_option_page_commit_on_demand, 0);
}

void on_refusal() noexcept {
  if (way_out != nullptr) _longjmp(*std::exchange(way_out, nullptr), 1);
}

std::optional<handle> adopt(address_range range, users allowed) noexcept {
  void* adopted = unless_refused([=] { return manage(range, allowed); });
  if (adopted == nullptr) return std::nullopt;
  return reinterpret_cast<handle>(adopted);
}

heap* open_heap(handle source) noexcept {
  return static_cast<heap*>(unless_refused(
      [=] { return mi_heap_new_in_arena(reinterpret_cast<mi_arena_id_t>(source)); }));
}

void* allocate(heap* source, std::size_t size) noexcept {
  return unless_refused([=] { return mi_heap_malloc(native(source), size); });
}

void* allocate_aligned(heap* source, std::size_t size, std::size_t alignment) noexcept {
  void* whole = allocate(source, size + alignment);
  if (whole == nullptr) return nullptr;
  auto* shifted = reinterpret_cast<shift_note*>(round_up(address_of(whole) + 1, alignment));
  shifted[-1] = {whole, seal_for(shifted)};
  return shifted;
}

void free(void* block) noexcept {
  shift_note* note = note_before(block);
  mi_free(note != nullptr ? std::exchange(*note, {}).whole : block);
}

std::size_t usable_size(const void* block) noexcept {
  const shift_note* note = note_before(block);
  const void* whole = note != nullptr ? note->whole : block;
  return mi_usable_size(whole) - (address_of(block) - address_of(whole));
}

void release_pages(when /*time*/) noexcept {}  // Its delay ends at any thread's collection.

void collect(heap* source) noexcept { mi_heap_collect(native(source), /*force=*/false); }

void collect_unowned(heap* any, when time) noexcept {
  mi_heap_collect(native(any), /*force=*/time == when::at_once);
}

}  // namespace numatype::detail::arena
