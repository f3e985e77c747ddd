// A jemalloc arena whose extents are bound to a node, with a cache for each thread.
#include <jemalloc/jemalloc.h>
#include <numa.h>

#include <cstddef>

#include "cost/allocators/patterns.hpp"
#include "cost/allocators/peer_node.hpp"
#include "cost/placement.hpp"

namespace {

extent_hooks_t* default_hooks = nullptr;

void* allocate_bound(extent_hooks_t* /*hooks*/, void* wanted, std::size_t size,
                     std::size_t alignment, bool* zero, bool* commit, unsigned arena) {
  void* extent = default_hooks->alloc(default_hooks, wanted, size, alignment, zero, commit, arena);
  if (extent != nullptr) numa_tonode_memory(extent, size, cost::peer_node());
  return extent;
}

/// Calls a mallctl that gives a Result, and may take hooks.
template <class Result>
Result control(const char* name, extent_hooks_t* hooks = nullptr) {
  Result result{};
  std::size_t size = sizeof(Result);
  void* input = hooks != nullptr ? static_cast<void*>(&hooks) : nullptr;
  const int error = mallctl(name, static_cast<void*>(&result), &size, input,
                            hooks != nullptr ? sizeof(void*) : 0);
  cost::require(error == 0, "mallctl failed");
  return result;
}

class heap {
 public:
  heap() {
    default_hooks = control<extent_hooks_t*>("arena.0.extent_hooks");
    static extent_hooks_t hooks = *default_hooks;
    hooks.alloc = allocate_bound;
    arena_ = control<unsigned>("arenas.create", &hooks);
  }

  [[nodiscard]] void* take(std::size_t size) const { return mallocx(size, flags()); }
  void give_back(void* block, std::size_t size) const { sdallocx(block, size, flags()); }

 private:
  /// The automatic cache would hand out blocks of other arenas.
  [[nodiscard]] int flags() const {
    thread_local const auto cache = control<unsigned>("tcache.create");
    return MALLOCX_ARENA(arena_) | MALLOCX_TCACHE(cache);
  }

  unsigned arena_;
};

}  // namespace

int main(int argc, char** argv) {
  heap subject;
  return cost::run_patterns(subject, argc, argv);
}
