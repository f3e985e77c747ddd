// Every replaceable operator new and delete. A preloaded allocator has its own, which would never
// call our free. As the standard asks, each form honours a replacement of the form it is based on.
#include <cstdlib>
#include <new>

#include "interposers.hpp"

using namespace numatype::detail;

namespace {

template <form Kind>
[[gnu::always_inline]] inline void* new_for_this_thread(std::size_t size) {
  if (this_thread.current == ordinary_slot) return ordinary_new<Kind>(size);
  asm("" ::: "memory");  // Or the test would take one more instruction, to keep what it loads.
  return new_in_slot<Kind>(size, this_thread.current);
}

template <form Kind>
[[gnu::always_inline]] inline void release_object(void* block) {
  if (is_reserved_below(process.direct_delete_end, block)) [[likely]]
    return release_quickly(block);
  process.ordinary_delete[Kind](block);
}

void release_aligned(void* block, std::align_val_t alignment, form kind) {
  const auto replacement = process.replaced[kind].deallocate_aligned;
  replacement != nullptr ? replacement(block, alignment) : NUMATYPE_PUBLIC(free)(block);
}

using std::align_val_t;
using std::nothrow_t;
using std::size_t;

}  // namespace

extern "C" {

[[gnu::weak]] void* numatype_new(size_t size) { return new_for_this_thread<object_form>(size); }

[[gnu::weak]] void* numatype_new_array(size_t size) {
  return new_for_this_thread<array_form>(size);
}

[[gnu::weak]] void* numatype_new_aligned(size_t size, align_val_t alignment) {
  return aligned_new(size, alignment, object_form);
}

[[gnu::weak]] void* numatype_new_array_aligned(size_t size, align_val_t alignment) {
  return aligned_new(size, alignment, array_form);
}

[[gnu::weak]] void numatype_delete(void* block) noexcept { release_object<object_form>(block); }
[[gnu::weak]] void numatype_delete_array(void* block) noexcept {
  release_object<array_form>(block);
}

// The size is not trusted: a wrong one does no harm with glibc.
[[gnu::weak]] void numatype_delete_sized(void* block, size_t /*size*/) noexcept {
  release_object<object_form>(block);
}

[[gnu::weak]] void numatype_delete_array_sized(void* block, size_t /*size*/) noexcept {
  release_object<array_form>(block);
}

[[gnu::weak]] void numatype_delete_aligned(void* block, align_val_t alignment) noexcept {
  release_aligned(block, alignment, object_form);
}

[[gnu::weak]] void numatype_delete_array_aligned(void* block, align_val_t alignment) noexcept {
  release_aligned(block, alignment, array_form);
}
}

#define NUMATYPE_IS(name) [[gnu::weak, gnu::alias(#name)]]

NUMATYPE_IS(numatype_new) void* operator new(size_t);
NUMATYPE_IS(numatype_new_array) void* operator new[](size_t);
NUMATYPE_IS(numatype_new_aligned) void* operator new(size_t, align_val_t);
NUMATYPE_IS(numatype_new_array_aligned) void* operator new[](size_t, align_val_t);

NUMATYPE_IS(numatype_delete) void operator delete(void*) noexcept;
NUMATYPE_IS(numatype_delete_array) void operator delete[](void*) noexcept;
NUMATYPE_IS(numatype_delete_sized) void operator delete(void*, size_t) noexcept;
NUMATYPE_IS(numatype_delete_array_sized) void operator delete[](void*, size_t) noexcept;
NUMATYPE_IS(numatype_delete_aligned) void operator delete(void*, align_val_t) noexcept;
NUMATYPE_IS(numatype_delete_array_aligned) void operator delete[](void*, align_val_t) noexcept;

#undef NUMATYPE_IS

[[gnu::weak]] void operator delete(void* block, size_t, align_val_t alignment) noexcept {
  release_aligned(block, alignment, object_form);
}

[[gnu::weak]] void operator delete[](void* block, size_t, align_val_t alignment) noexcept {
  release_aligned(block, alignment, array_form);
}

[[gnu::weak]] void* operator new(size_t size, const nothrow_t&) noexcept {
  return try_new(size, unwrapped(__real__Znwm, ::operator new));
}

[[gnu::weak]] void* operator new[](size_t size, const nothrow_t&) noexcept {
  return try_new(size, unwrapped(__real__Znam, ::operator new[]));
}

[[gnu::weak]] void* operator new(size_t size, align_val_t alignment, const nothrow_t&) noexcept {
  return try_new(size, alignment, unwrapped(__real__ZnwmSt11align_val_t, ::operator new));
}

[[gnu::weak]] void* operator new[](size_t size, align_val_t alignment, const nothrow_t&) noexcept {
  return try_new(size, alignment, unwrapped(__real__ZnamSt11align_val_t, ::operator new[]));
}

[[gnu::weak]] void operator delete(void* block, const nothrow_t&) noexcept {
  release_object<object_form>(block);
}

[[gnu::weak]] void operator delete[](void* block, const nothrow_t&) noexcept {
  release_object<array_form>(block);
}

[[gnu::weak]] void operator delete(void* block, align_val_t alignment, const nothrow_t&) noexcept {
  release_aligned(block, alignment, object_form);
}

[[gnu::weak]] void operator delete[](void* block, align_val_t alignment,
                                     const nothrow_t&) noexcept {
  release_aligned(block, alignment, array_form);
}
