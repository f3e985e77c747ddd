// mmap, munmap and mremap. Until something is placed, each goes straight to the next definition.
#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdarg>

#include "base/mapping_interposers.hpp"
#include "interposers.hpp"

using namespace numatype::detail;

#pragma GCC visibility push(hidden)
extern "C" {
void* numatype_mmap(void*, std::size_t, int, int, int, off_t) noexcept;
void* numatype_mmap64(void*, std::size_t, int, int, int, off_t) noexcept;
int numatype_munmap(void*, std::size_t) noexcept;
void* numatype_mremap(void*, std::size_t, std::size_t, int, ...) noexcept;
}
#pragma GCC visibility pop

namespace {

// These serve until start-up. The caller may be an allocator, which dlsym would call again.

void* kernel_mmap(void* address, std::size_t size, int protection, int flags, int file,
                  off_t offset) {
  return reinterpret_cast<void*>(
      syscall(SYS_mmap, address, size, long{protection}, long{flags}, long{file}, offset));
}

int kernel_munmap(void* address, std::size_t size) {
  return static_cast<int>(syscall(SYS_munmap, address, size));
}

void* kernel_mremap(const mremap_call& call) {
  return reinterpret_cast<void*>(syscall(SYS_mremap, call.address, call.old_size, call.new_size,
                                         long{call.flags}, call.new_address));
}

// A library may define either of these two by calling the other.
mmap_function* next_mmap = kernel_mmap;
mmap_function* next_mmap64 = kernel_mmap;
munmap_function* next_munmap = kernel_munmap;
mremap_function* next_mremap = nullptr;

/// False if the program has its own munmap or mremap: we would not see a mapping end.
bool sees_mappings_end = false;

void find_next_mapping_calls() {
  next_mmap = reinterpret_cast<mmap_function*>(dlsym(RTLD_NEXT, "mmap"));
  next_mmap64 = reinterpret_cast<mmap_function*>(dlsym(RTLD_NEXT, "mmap64"));
  next_munmap = reinterpret_cast<munmap_function*>(dlsym(RTLD_NEXT, "munmap"));
  next_mremap = reinterpret_cast<mremap_function*>(dlsym(RTLD_NEXT, "mremap"));
  sees_mappings_end =
      NUMATYPE_PUBLIC(munmap) == numatype_munmap && NUMATYPE_PUBLIC(mremap) == numatype_mremap;
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const start_mapping_interposers)() =
    find_next_mapping_calls;

bool has_begun_placing() { return process.reservation_end != 0; }

bool places_mappings() { return has_begun_placing() && sees_mappings_end; }

}  // namespace

extern "C" {

[[gnu::weak]] void* numatype_mmap(void* address, std::size_t size, int protection, int flags,
                                  int file, off_t offset) noexcept {
  if (!places_mappings()) return next_mmap(address, size, protection, flags, file, offset);
  return map_for_program({address, size, protection, flags, file, offset}, next_mmap,
                         __builtin_return_address(0));
}

[[gnu::weak]] void* numatype_mmap64(void* address, std::size_t size, int protection, int flags,
                                    int file, off_t offset) noexcept {
  if (!places_mappings()) return next_mmap64(address, size, protection, flags, file, offset);
  return map_for_program({address, size, protection, flags, file, offset}, next_mmap64,
                         __builtin_return_address(0));
}

[[gnu::weak]] int numatype_munmap(void* address, std::size_t size) noexcept {
  if (!has_begun_placing()) return next_munmap(address, size);
  return unmap_for_program(address, size, next_munmap);
}

[[gnu::weak]] void* numatype_mremap(void* address, std::size_t old_size, std::size_t new_size,
                                    int flags, ...) noexcept {
  std::va_list rest;
  va_start(rest, flags);
  void* new_address =
      (flags & (MREMAP_FIXED | keeps_old_mapping)) != 0 ? va_arg(rest, void*) : nullptr;
  va_end(rest);
  const mremap_call call{address, old_size, new_size, flags, new_address};
  if (next_mremap == nullptr) return kernel_mremap(call);
  if (!has_begun_placing()) return next_mremap(address, old_size, new_size, flags, new_address);
  return remap_for_program(call, next_mremap);
}

// By their symbols, because with _FILE_OFFSET_BITS=64 the header makes one name of the two.
[[gnu::weak, gnu::alias("numatype_mmap")]] decltype(numatype_mmap) public_mmap __asm__("mmap");
[[gnu::weak,
  gnu::alias("numatype_mmap64")]] decltype(numatype_mmap) public_mmap64 __asm__("mmap64");
[[gnu::weak, gnu::alias("numatype_munmap")]] int munmap(void*, std::size_t) noexcept;
[[gnu::weak, gnu::alias("numatype_mremap")]] void* mremap(void*, std::size_t, std::size_t, int,
                                                          ...) noexcept;
}
