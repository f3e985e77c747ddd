// What all versions of mimalloc do alike. The build adds one of the version_*.cpp files.
#include "heap/mimalloc/arena.hpp"

#include "heap/mimalloc/library.hpp"

namespace numatype::detail::arena {

void configure() noexcept {
  mi_option_set(mi_option_use_numa_nodes, 1);  // Or its first allocation would look in sysfs.
  mi_option_set(mi_option_limit_os_alloc, 1);
  set_options();
}

void close_heaps() noexcept { mi_thread_done(); }

}  // namespace numatype::detail::arena
