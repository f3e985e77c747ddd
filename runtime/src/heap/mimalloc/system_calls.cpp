// What our copy of mimalloc calls in place of the C library. make_private_copy.py has the list.
#include <pthread.h>
#include <sys/mman.h>

#include <cerrno>

#include "base/shared_state.hpp"
#include "heap/arena_memory.hpp"
#include "heap/mimalloc/library.hpp"

using namespace numatype::detail;

#pragma GCC visibility push(default)
extern "C" {

// Before 3.1, mimalloc takes no callback for its arenas. It commits with mprotect, and decommits
// with madvise or, in a debug build, with mprotect again.

int numatype_mi_mprotect(void* begin, std::size_t size, int protection) {
  if (!is_reserved(begin)) {
    if (mprotect(begin, size, protection) == 0) return 0;
  } else if (protection == PROT_NONE) {
    decommit_in_arena({address_of(begin), size});
    return 0;
  } else if (commit_in_arena({address_of(begin), size})) {
    return 0;
  }
  arena::on_refusal();
  errno = ENOMEM;
  return -1;
}

int numatype_mi_madvise(void* begin, std::size_t size, int advice) {
  if (!is_reserved(begin)) return madvise(begin, size, advice);
  const auto release = arena::limits.commits_again ? decommit_in_arena : discard_in_arena;
  if (advice == MADV_DONTNEED) release({address_of(begin), size});
  return 0;
}

/// For its own tables.
void* numatype_mi_mmap(void* hint, std::size_t size, int protection, int flags, int file,
                       off_t offset) {
  void* mapped = mmap(hint, size, protection, flags, file, offset);
  const bool is_last_try = hint == nullptr && (flags & MAP_HUGETLB) == 0;
  if (mapped == MAP_FAILED && is_last_try) arena::on_refusal();
  return mapped;
}

/// Some releases would turn huge pages off for the whole process.
int numatype_mi_prctl(int /*option*/, ...) { return 0; }

/// Its destructor would close a thread's heaps without our lock. `close_heaps` does that instead.
int numatype_mi_pthread_setspecific(pthread_key_t /*key*/, const void* /*value*/) { return 0; }

/// It would read the overcommit mode as it starts, and perhaps /dev/urandom inside malloc.
int numatype_mi_open(const char* /*path*/, int /*flags*/, ...) { return -1; }

// MIMALLOC_* is for the program's own mimalloc.
char* numatype_mi_getenv(const char* /*name*/) { return nullptr; }
char** numatype_mi_environ = nullptr;
}
#pragma GCC visibility pop
