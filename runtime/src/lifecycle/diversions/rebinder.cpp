#include "lifecycle/diversions/rebinder.hpp"

#include <algorithm>
#include <cstring>

namespace numatype::detail {
namespace {

bool is_named(const diversion& entry, const char* name) {
  return std::strcmp(entry.name->text, name) == 0;
}

/// Every import of every library comes by here, and three letters rule out most.
std::size_t prefix_of(const char* name) {
  std::size_t hash = 0;
  for (int i = 0; i < 3 && name[i] != '\0'; ++i) hash = hash * 33 + name[i];
  return hash;
}

}  // namespace

rebinder::rebinder(std::span<const diversion> diversions) : diversions_(diversions) {
  for (const diversion& entry : diversions) {
    prefixes_.set(prefix_of(entry.name->text) % prefixes_.size());
  }
}

bool rebinder::has(const char* name) const {
  return prefixes_[prefix_of(name) % prefixes_.size()] &&
         std::ranges::any_of(diversions_, [&](const auto& entry) { return is_named(entry, name); });
}

const diversion* rebinder::find(const char* name, std::uintptr_t bound) const {
  for (const diversion& entry : diversions_) {
    const bool is_bound = entry.original == bound || entry.original == diversion::anything;
    if (is_bound && bound != entry.forwarder && is_named(entry, name)) return &entry;
  }
  return nullptr;
}

rebinder::symbol_filter rebinder::diverted_symbols_of(const elf_object& object) const {
  symbol_filter found;
  for (std::size_t index = 1; index < object.first_hashed(); ++index) {
    if (has(object.name_of(index))) found.set(index % found.size());
  }
  for (const diversion& entry : diversions_) {
    for (std::size_t index = 0; (index = object.find_hashed(*entry.name, index)) != 0;) {
      found.set(index % found.size());
    }
  }
  return found;
}

/// A slot is in the GOT, or is a function pointer in data. One that waits for lazy binding, or that
/// holds the executable's PLT entry as the function's address, follows the function's symbol.
void rebinder::rebind(const elf_object& object) const {
  if (object.holds(reinterpret_cast<std::uintptr_t>(&is_named))) return;
  const symbol_filter suspects = diverted_symbols_of(object);
  if (suspects.none()) return;

  elf_editor editor(object);
  for (const auto table : object.relocations()) {
    for (const Elf64_Rela& relocation : table) {
      const std::size_t index = ELF64_R_SYM(relocation.r_info);
      if (!suspects[index % suspects.size()] || !has(object.name_of(index))) continue;
      const std::uintptr_t address = object.base() + relocation.r_offset;
      std::uintptr_t bound = 0;
      std::memcpy(&bound, reinterpret_cast<const void*>(address), sizeof bound);
      if (const diversion* entry = find(object.name_of(index), bound)) {
        editor.write(address, entry->forwarder);
      }
    }
  }
}

}  // namespace numatype::detail
