// The plugin's calls, for a host without the interposers. Its free() knows nothing of windows, so
// nothing may be placed. Any other executable has definitions that take precedence over these.
#include <cstddef>
#include <new>

#pragma GCC visibility push(default)
#include <numatype/abi.hpp>
#pragma GCC visibility pop

void* numatype_abi1_new(std::size_t size, const void*) { return ::operator new(size); }

void* numatype_abi1_new2(std::size_t size, const void*, const void*) {
  return ::operator new(size);
}

void* numatype_abi1_new_array(std::size_t size, const void*) { return ::operator new[](size); }

void* numatype_abi1_new_array2(std::size_t size, const void*, const void*) {
  return ::operator new[](size);
}

[[clang::preserve_most]] unsigned numatype_abi1_enter(const void*) noexcept { return 0; }

[[clang::preserve_most]] unsigned numatype_abi1_enter2(const void*, const void*) noexcept {
  return 0;
}

#ifdef __x86_64__
[[gnu::naked]] void numatype_abi1_relay() { asm("jmp *%r10"); }
[[gnu::naked]] void numatype_abi1_relay2() { asm("jmp *%r10"); }
#endif

[[clang::preserve_most]] void numatype_abi1_leave(unsigned) noexcept {}

[[clang::preserve_most]] const void* numatype_abi1_pick(const void* inner, const void*) noexcept {
  return inner;
}

[[clang::preserve_most]] void numatype_abi1_rehome(void*, const void*,
                                                   const numatype::detail::rehome_layout*,
                                                   const void*) noexcept {}
