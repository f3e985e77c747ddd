// The interposers, with a name by which only an executable draws them from an archive.
// cmake/PkgConfig.cmake says why.
#include "interposers.cpp"  // NOLINT(bugprone-suspicious-include)

/// Not weak, or mold would prefer the C library's. It ends in a jump, so no backtrace shows it.
extern "C" [[gnu::visibility("hidden")]] int __libc_start_main(void* main, void* count,
                                                               void* arguments, void* init,
                                                               void* fini, void* loader_fini,
                                                               void* stack_end) {
  const auto next = reinterpret_cast<decltype(&__libc_start_main)>(dlsym(RTLD_NEXT, __func__));
  [[clang::musttail]] return next(main, count, arguments, init, fini, loader_fini, stack_end);
}
