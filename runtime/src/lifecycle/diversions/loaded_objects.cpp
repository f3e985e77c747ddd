#include "lifecycle/diversions/loaded_objects.hpp"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory>

#include "base/permanent_memory.hpp"

// Declared here, since older headers lack it.
extern "C" [[gnu::weak]] int find_loaded_object(std::uintptr_t address, void* result) noexcept
    __asm__("_dl_find_object");

namespace numatype::detail {
namespace {

constinit std::span<elf_object> initial;

}  // namespace

void record_initial_objects() noexcept {
  std::size_t count = 0;
  dl_iterate_phdr([](auto*, auto, void* sum) { return ++*static_cast<std::size_t*>(sum), 0; },
                  &count);
  auto* const first = static_cast<elf_object*>(map_zeros(count * sizeof(elf_object)));
  if (first == nullptr) return;
  elf_object* next = first;
  elf_object::for_each([&](const elf_object& object) { std::construct_at(next++, object); });
  initial = {first, next};
}

std::span<const elf_object> initial_objects() noexcept { return initial; }

const elf_object* initial_object_at(std::uintptr_t address) noexcept {
  const auto found = std::ranges::find_if(initial, [&](auto& one) { return one.holds(address); });
  return found != initial.end() ? &*found : nullptr;
}

std::optional<elf_object> object_at(std::uintptr_t address) noexcept {
  if (const elf_object* known = initial_object_at(address)) return *known;
#ifdef DLFO_EH_SEGMENT_TYPE
  dl_find_object found;
  if (_dl_find_object(reinterpret_cast<void*>(address), &found) != 0) return std::nullopt;
  const auto* start = static_cast<const std::byte*>(found.dlfo_map_start);
  const auto* header = reinterpret_cast<const Elf64_Ehdr*>(start);
  dl_phdr_info loaded{};
  loaded.dlpi_addr = found.dlfo_link_map->l_addr;
  loaded.dlpi_name = found.dlfo_link_map->l_name;
  loaded.dlpi_phdr = reinterpret_cast<const Elf64_Phdr*>(start + header->e_phoff);
  loaded.dlpi_phnum = header->e_phnum;
  return elf_object(loaded);
#else
  std::optional<elf_object> found;
  elf_object::for_each([&](const elf_object& object) {
    if (object.holds(address)) found = object;
  });
  return found;
#endif
}

bool is_in_loaded_object(std::uintptr_t address) noexcept {
  if (find_loaded_object == nullptr) return initial_object_at(address) != nullptr;
  std::array<std::uint64_t, 16> description;
  return find_loaded_object(address, description.data()) == 0;
}

}  // namespace numatype::detail
