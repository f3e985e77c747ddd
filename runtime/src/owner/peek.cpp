// Reads a pointer through an address that may dangle. A plain load is made only from memory that
// cannot be unmapped meanwhile: stacks in use, and what is committed in an arena. The kernel makes
// any other. The value may be stale or torn, which an owner is allowed to be.
#include <atomic>
#include <cerrno>
#include <cstring>
#include <numatype/abi.hpp>

#include "base/shared_state.hpp"
#include "heap/thread_heaps.hpp"
#include "lifecycle/lifecycle.hpp"
#include "machine/mappings.hpp"
#include "threads/thread_stack.hpp"

extern "C" void* __libc_stack_end;

namespace numatype::detail {
namespace {

/// The lowest frame that the first thread was seen to use. Its stack grows, but never shrinks.
constinit std::atomic<std::uintptr_t> first_stack_floor = UINTPTR_MAX;

bool holds_pointer(std::uintptr_t begin, std::uintptr_t end, const void* address) {
  return begin <= address_of(address) && address_of(address) <= end - sizeof(void*);
}

[[gnu::always_inline]] inline bool is_on_live_stack(const void* address) {
  const address_range stack{this_thread.stack_begin, this_thread.stack_size};
  const std::uintptr_t frame = address_of(__builtin_frame_address(0));
  const std::uintptr_t first_top = address_of(__libc_stack_end);
  const std::uintptr_t floor = first_stack_floor.load(std::memory_order_relaxed);
  // A fiber or a signal handler may be running on another stack.
  if (stack.contains(frame)) {
    if (frame < floor && stack.contains(first_top)) {
      first_stack_floor.store(frame, std::memory_order_relaxed);
    }
    if (holds_pointer(frame, stack.end(), address)) return true;
  }
  return holds_pointer(floor, first_top, address);
}

const void* load_pointer(const void* address) {
  const void* pointer = nullptr;
  std::memcpy(static_cast<void*>(&pointer), address, sizeof pointer);
  return pointer;
}

std::optional<const void*> load_from_arena(const void* address) {
  const bool is_in_one_slice = address_of(address) % slice_size <= slice_size - sizeof(void*);
  if (!is_reserved(address) || !is_in_one_slice || own_heaps == nullptr) return std::nullopt;
  // It is set already if this is a signal handler's peek inside another.
  const bool was_peeking = own_heaps->is_peeking.exchange(true);
  std::optional<const void*> pointer;
  if (slice_of(address).is_in_arena_by_now()) pointer = load_pointer(address);
  own_heaps->is_peeking.store(was_peeking, std::memory_order_release);
  return pointer;
}

[[gnu::noinline, clang::preserve_most]] const void* peek_by_kernel(const void* address) noexcept {
  const int saved_errno = errno;
  if (!this_thread.stack_is_known) look_up_stack();
  const std::optional<const void*> pointer = read_pointer(address);
  errno = saved_errno;
  return pointer.value_or(nullptr);
}

[[gnu::noinline, clang::preserve_most]] const void* peek_now(const void* address) noexcept {
  if (address_of(address) < null_page_size) return nullptr;
  if (const auto pointer = load_from_arena(address)) return *pointer;
  return peek_by_kernel(address);
}

}  // namespace
}  // namespace numatype::detail

[[gnu::visibility("default"), clang::preserve_most]] const void* numatype_abi1_peek(
    const void* address) noexcept {
  using namespace numatype::detail;
  if (!is_placing()) return nullptr;
  if (is_on_live_stack(address)) return load_pointer(address);
  return peek_now(address);
}
