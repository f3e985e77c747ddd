// The library is looked at anew each time, because oneTBB loads its allocator at first use.
#include "features/mappings/allocator_code.hpp"

#include <dlfcn.h>
#include <link.h>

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

/// Nothing for the executable, whose `malloc` is ours. From glibc 2.35 on it takes no lock: mmap
/// may be called in a signal handler, or in the child of a fork.
std::optional<elf_object> library_holding(const void* instruction) {
  if (const elf_object* initial = initial_object_at(address_of(instruction))) {
    return initial != initial_objects().data() ? std::optional(*initial) : std::nullopt;
  }
#ifdef DLFO_EH_SEGMENT_TYPE
  dl_find_object found;
  if (_dl_find_object(const_cast<void*>(instruction), &found) != 0) return std::nullopt;
  const auto* header = static_cast<const Elf64_Ehdr*>(found.dlfo_map_start);
  dl_phdr_info loaded{};
  loaded.dlpi_addr = found.dlfo_link_map->l_addr;
  loaded.dlpi_name = found.dlfo_link_map->l_name;
  loaded.dlpi_phdr = reinterpret_cast<const Elf64_Phdr*>(address_of(header) + header->e_phoff);
  loaded.dlpi_phnum = header->e_phnum;
  return elf_object(loaded);
#else
  return object_at(address_of(instruction));
#endif
}

}  // namespace

bool is_allocator_code(const void* instruction) noexcept {
  const std::optional<elf_object> library = library_holding(instruction);
  if (!library) return false;
  return library->holds(reinterpret_cast<std::uintptr_t>(&is_allocator_code)) ||
         std::ranges::any_of(allocators_names,
                             [&](const symbol_name& name) { return library->defines(name); });
}

}  // namespace numatype::detail
