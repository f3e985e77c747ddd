// The library is looked at anew each time, because oneTBB loads its allocator at first use.
#include "features/mappings/allocator_code.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "base/shared_state.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"

namespace numatype::detail {
namespace {

/// The last three choose a node for what they map.
constexpr auto allocators_names = std::to_array<symbol_name>(
    {"malloc", "scalable_malloc", "mi_malloc", "tc_malloc", "mallocx", "je_malloc",
     "numa_alloc_onnode", "hwloc_alloc_membind", "memkind_malloc"});

}  // namespace

bool is_allocator_code(const void* instruction) noexcept {
  const std::optional<elf_object> library = object_at(address_of(instruction));
  // The executable's `malloc` is ours.
  if (!library || library->path().empty()) return false;
  return library->holds(reinterpret_cast<std::uintptr_t>(&is_allocator_code)) ||
         std::ranges::any_of(allocators_names,
                             [&](const symbol_name& name) { return library->defines(name); });
}

}  // namespace numatype::detail
