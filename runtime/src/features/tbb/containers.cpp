// oneTBB's containers and allocators get their memory from two functions of libtbb. While a node is
// current those give a placed block, but never before libtbb's ways of freeing can take one.
//
// What libtbb allocates for itself stays ordinary: its arenas and pools of tasks serve every owner.
#include <algorithm>
#include <atomic>
#include <new>

#include "base/address_range.hpp"
#include "base/quick_paths.hpp"
#include "base/runtime_section.hpp"
#include "features/tbb/free_handlers.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"
#include "lifecycle/diversions/redirect.hpp"
#include "lifecycle/lifecycle.hpp"

namespace numatype::detail {
namespace {

// In tbb::detail::r1.
constexpr symbol_name allocate_memory = "_ZN3tbb6detail2r115allocate_memoryEm";
constexpr symbol_name deallocate_memory = "_ZN3tbb6detail2r117deallocate_memoryEPv";
constexpr symbol_name cache_aligned_allocate = "_ZN3tbb6detail2r122cache_aligned_allocateEm";
constexpr symbol_name allocate_bounded_queue_rep =
    "_ZN3tbb6detail2r126allocate_bounded_queue_repEm";

/// oneTBB's headers rely on this much, on every processor.
constexpr std::size_t cache_alignment = 128;

// These are set before any call can come.
constinit const elf_object* libtbb = nullptr;
constinit address_range libtbb_code;
/// The one function there that allocates for a container.
constinit address_range bounded_queue_code;
constinit original<void*(std::size_t)> real_allocate;
constinit original<void*(std::size_t)> real_allocate_aligned;

enum class frees { unknown, watched, unwatched };

constinit std::atomic<frees> state_of_frees = frees::unknown;

[[gnu::noinline]] frees watch_frees() {
  const current_slot_override on(ordinary_slot);
  // libtbb opens its allocator at first use.
  reinterpret_cast<void (*)(void*)>(function_in(*libtbb, deallocate_memory))(real_allocate(1));
  return state_of_frees = take_over_free_handlers(*libtbb) ? frees::watched : frees::unwatched;
}

bool frees_are_watched() {
  const frees state = state_of_frees.load(std::memory_order_acquire);
  return (state != frees::unknown ? state : watch_frees()) == frees::watched;
}

void* placed_block(std::size_t size, slot place) {
  return allocate_quickly<allocate>(size, place, this_thread.caches[place]);
}

void* placed_lines(std::size_t size, slot place) {
  return allocate_aligned(place, std::max<std::size_t>(size, 1), cache_alignment);
}

template <auto& Real, allocation_function Placed>
[[gnu::noinline]] void* allocate_for(std::size_t size, std::uintptr_t caller) {
  std::atomic_thread_fence(std::memory_order_acquire);  // As in `original`.
  if (libtbb_code.contains(caller) && !bounded_queue_code.contains(caller)) {
    const current_slot_override on(ordinary_slot);
    return Real(size);
  }
  // Without tbbmalloc, libtbb calls malloc, which places the block.
  if (!frees_are_watched()) return Real(size);
  void* block = Placed(size, this_thread.current);
  if (block == nullptr) throw std::bad_alloc();
  return block;
}

template <auto& Real, allocation_function Placed>
void* replacement(std::size_t size) {
  if (this_thread.current == ordinary_slot) return Real(size);
  return allocate_for<Real, Placed>(size, address_of(__builtin_return_address(0)));
}

address_range code_of(const elf_object& library) {
  const std::uintptr_t function = function_in(library, deallocate_memory);
  for (const Elf64_Phdr& segment : library.segments()) {
    const address_range loaded{library.base() + segment.p_vaddr, segment.p_memsz};
    if (segment.p_type == PT_LOAD && loaded.contains(function)) return loaded;
  }
  return {};
}

const placing_hook place_containers([] {
  const auto is_libtbb = [](const elf_object& object) { return object.defines(allocate_memory); };
  const auto found = std::ranges::find_if(initial_objects(), is_libtbb);
  // Linked into the executable, its code could not be told from the containers'.
  if (found == initial_objects().end() || found == initial_objects().begin()) return;
  libtbb = &*found;
  libtbb_code = code_of(*libtbb);
  bounded_queue_code = {
      function_in(*libtbb, allocate_bounded_queue_rep),
      libtbb->symbol(libtbb->find_definition(allocate_bounded_queue_rep)).st_size};
  redirect({{{allocate_memory, replacement<real_allocate, placed_block>, real_allocate},
             {cache_aligned_allocate, replacement<real_allocate_aligned, placed_lines>,
              real_allocate_aligned}}});
});

}  // namespace
}  // namespace numatype::detail
