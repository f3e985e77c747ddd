// What the parts of the interposer object share. They are compiled as one unit.
//
// Every public definition is weak, and yields to the program's own. Nothing here may need the C++
// library, so that a C executable can link it. The first few lines of most functions run for every
// allocation or guard in the program: read the disassembly after changing them.
#pragma once

#include <malloc.h>
#include <sys/mman.h>

#include <cstddef>
#include <new>
#include <type_traits>

#include "base/quick_paths.hpp"
#include "base/shared_state.hpp"

// The interposers' own names, by which start-up tells whether the public names are still theirs.
#pragma GCC visibility push(hidden)
extern "C" {
void* numatype_malloc(std::size_t size) noexcept;
void* numatype_calloc(std::size_t count, std::size_t size) noexcept;
void* numatype_realloc(void* block, std::size_t size) noexcept;
void numatype_free(void* block) noexcept;

void* numatype_new(std::size_t size);
void* numatype_new_array(std::size_t size);
void* numatype_new_aligned(std::size_t size, std::align_val_t alignment);
void* numatype_new_array_aligned(std::size_t size, std::align_val_t alignment);
void numatype_delete(void* block) noexcept;
void numatype_delete_array(void* block) noexcept;
void numatype_delete_sized(void* block, std::size_t size) noexcept;
void numatype_delete_array_sized(void* block, std::size_t size) noexcept;
void numatype_delete_aligned(void* block, std::align_val_t alignment) noexcept;
void numatype_delete_array_aligned(void* block, std::align_val_t alignment) noexcept;
}
#pragma GCC visibility pop

using plain_new = void*(std::size_t);
using plain_delete = void(void*);
using new_aligned = void*(std::size_t, std::align_val_t);
using delete_aligned = void(void*, std::align_val_t);

// Null, unless the linker wraps that function.
extern "C" {
[[gnu::weak]] void* __real_malloc(std::size_t) noexcept;
[[gnu::weak]] void* __real_calloc(std::size_t, std::size_t) noexcept;
[[gnu::weak]] void* __real_realloc(void*, std::size_t) noexcept;
[[gnu::weak]] void* __real_memalign(std::size_t, std::size_t) noexcept;
[[gnu::weak]] void __real_free(void*) noexcept;
[[gnu::weak]] int __real_munmap(void*, std::size_t) noexcept;
[[gnu::weak]] void* __real_mremap(void*, std::size_t, std::size_t, int, ...) noexcept;
[[gnu::weak]] plain_new __real__Znwm, __real__Znam;
[[gnu::weak]] plain_delete __real__ZdlPv, __real__ZdaPv;
[[gnu::weak]] new_aligned __real__ZnwmSt11align_val_t, __real__ZnamSt11align_val_t;
[[gnu::weak]] delete_aligned __real__ZdlPvSt11align_val_t, __real__ZdaPvSt11align_val_t;
}

namespace numatype::detail {

/// With --wrap, lld sends even this object's uses of a function to the wrapper, which calls back.
template <class Function>
Function* unwrapped(Function* real, std::type_identity_t<Function*> named) {
  return real != nullptr ? real : named;
}

/// The definition of a C function that libraries reach: ours, unless the program has its own.
#define NUMATYPE_PUBLIC(name) numatype::detail::unwrapped(__real_##name, ::name)

template <form Kind>
[[gnu::noinline]] static void* ordinary_new(std::size_t size) {
  void* block = process.ordinary_new[Kind](size);
  if (block != nullptr) [[likely]]
    return block;
  return new_on(size, ordinary_slot, Kind);
}

template <form Kind>
[[gnu::noinline]] static void* library_new(std::size_t size, slot place) {
  return new_on(size, place, Kind);
}

/// `place` is not the ordinary slot.
template <form Kind>
[[gnu::always_inline]] inline void* new_in_slot(std::size_t size, slot place) {
  if (!process.uses_own_operators) [[unlikely]]
    return library_new<Kind>(size, place);
  return allocate_quickly<library_new<Kind>>(size, place, this_thread.caches[place]);
}

}  // namespace numatype::detail
