// The library is looked at anew each time, because oneTBB loads its allocator at first use.
#include "features/mappings/allocator_code.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <optional>

#include "base/shared_state.hpp"
#include "lifecycle/diversions/elf_object.hpp"

namespace numatype::detail {
namespace {

constexpr auto allocators_names = std::to_array<symbol_name>(
    {"malloc", "scalable_malloc", "mi_malloc", "tc_malloc", "mallocx", "je_malloc"});

#ifdef DLFO_EH_SEGMENT_TYPE
/// Takes no lock. The caller may hold its allocator's, which the loader's holder may be waiting for.
std::optional<elf_object> library_holding(const void* instruction) {
  dl_find_object found;
  if (_dl_find_object(const_cast<void*>(instruction), &found) != 0) return std::nullopt;
  const link_map& library = *found.dlfo_link_map;
  if (library.l_prev == nullptr) return std::nullopt;
  const auto* header = static_cast<const Elf64_Ehdr*>(found.dlfo_map_start);
  dl_phdr_info loaded{};
  loaded.dlpi_addr = library.l_addr;
  loaded.dlpi_name = library.l_name;
  loaded.dlpi_phdr = reinterpret_cast<const Elf64_Phdr*>(address_of(header) + header->e_phoff);
  loaded.dlpi_phnum = header->e_phnum;
  return elf_object(loaded);
}
#else
/// Before glibc 2.35 there is no way without the loader's lock.
std::optional<elf_object> library_holding(const void* instruction) {
  std::optional<elf_object> library;
  bool is_executable = true;
  elf_object::for_each([&](const elf_object& object) {
    if (!is_executable && object.holds(address_of(instruction))) library = object;
    is_executable = false;
  });
  return library;
}
#endif

}  // namespace

bool is_allocator_code(const void* instruction) noexcept {
  const std::optional<elf_object> library = library_holding(instruction);
  if (!library) return false;
  return library->holds(reinterpret_cast<std::uintptr_t>(&is_allocator_code)) ||
         std::ranges::any_of(allocators_names,
                             [&](const symbol_name& name) { return library->defines(name); });
}

}  // namespace numatype::detail
