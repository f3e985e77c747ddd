#include "loaded_tables.hpp"

#include <link.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <span>

#include "address_space.hpp"

namespace numatype::detail::auditing {
namespace {

using section_bounds = std::array<std::int32_t, 2 * std::size(table_sections)>;

address_range span_of(const dl_phdr_info& object) {
  std::uintptr_t begin = UINTPTR_MAX, end = 0;
  for (const auto& segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
    if (segment.p_type != PT_LOAD) continue;
    begin = std::min<std::uintptr_t>(begin, segment.p_vaddr);
    end = std::max<std::uintptr_t>(end, segment.p_vaddr + segment.p_memsz);
  }
  return {object.dlpi_addr + begin, end - begin};
}

bool is_ours(const ElfW(Nhdr) & header, const char* name) {
  return header.n_type == note_type && header.n_namesz == sizeof note_name &&
         header.n_descsz == sizeof(section_bounds) &&
         std::memcmp(name, note_name, sizeof note_name) == 0;
}

template <class T>
std::span<const T> section(const char* note, const section_bounds& bounds, std::size_t index) {
  return {reinterpret_cast<const T*>(note + bounds[2 * index]),
          reinterpret_cast<const T*>(note + bounds[2 * index + 1])};
}

}  // namespace

std::string_view table_reader::bytes(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(taken.size());
  return taken;
}

std::size_t table_reader::number() {
  std::size_t value = 0;
  for (int shift = 0; shift < 64 && !is_at_end(); shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes(1).front());
    value |= std::size_t{byte & 0x7fU} << shift;
    if (byte < 0x80) break;
  }
  return value;
}

type_id table_reader::id() {
  type_id value = 0;
  int shift = 0;
  for (const unsigned char byte : bytes(id_bytes)) {
    value |= type_id{byte} << shift;
    shift += 8;
  }
  return value;
}

std::string_view table_reader::label() {
  const std::string_view text = bytes(rest_.find('\0'));
  bytes(1);
  return text;
}

loaded_tables::loaded_tables() {
  const auto add = [](dl_phdr_info* object, std::size_t, void* self) {
    static_cast<loaded_tables*>(self)->add_module(*object);
    return 0;
  };
  dl_iterate_phdr(add, this);

  for (const accessors* offered : offered_) {
    const table* own = find(*offered->table, module_holding(offered));
    for (auto [at, end] = tables_.equal_range(*offered->table); own != nullptr && at != end; ++at) {
      table& each = at->second;
      if (&each == own || (each.offered == nullptr && each.bytes == own->bytes))
        each.offered = offered;
    }
  }
}

void loaded_tables::add_module(const dl_phdr_info& object) {
  for (const auto& segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
    if (segment.p_type != PT_NOTE) continue;
    const auto* notes = reinterpret_cast<const char*>(object.dlpi_addr + segment.p_vaddr);
    const std::size_t alignment = segment.p_align == 8 ? 8 : 4;
    for (std::size_t at = 0; at + sizeof(ElfW(Nhdr)) <= segment.p_memsz;) {
      const auto& header = *reinterpret_cast<const ElfW(Nhdr)*>(notes + at);
      const std::size_t content = round_up(at + sizeof header + header.n_namesz, alignment);
      if (is_ours(header, notes + at + sizeof header)) {
        modules_.push_back(span_of(object));
        return add_sections(notes + at, notes + content);
      }
      at = round_up(content + header.n_descsz, alignment);
    }
  }
}

void loaded_tables::add_sections(const char* note, const char* distances) {
  section_bounds bounds;
  std::memcpy(bounds.data(), distances, sizeof bounds);
  const auto home = static_cast<module>(modules_.size() - 1);

  const std::span all = section<char>(note, bounds, 0);
  for (table_reader rest({all.data(), all.size()}); !rest.is_at_end();) {
    table_reader one(rest.bytes(rest.number()));
    if (one.is_at_end()) continue;  // a linker's padding
    const type_id id = one.id();
    tables_.emplace(id, table{one.rest(), home, nullptr});
  }
  for (const class_key& key : section<class_key>(note, bounds, 1))
    keys_.emplace(reinterpret_cast<std::uintptr_t>(key.address), key.id_and_words);
  for (const accessors& offered : section<accessors>(note, bounds, 2))
    if (offered.table != nullptr) offered_.push_back(&offered);
}

loaded_tables::module loaded_tables::module_holding(const void* address) const {
  const auto found =
      std::ranges::find_if(modules_, [&](address_range range) { return holds(range, address); });
  return found == modules_.end() ? -1 : static_cast<module>(found - modules_.begin());
}

const loaded_tables::table* loaded_tables::find(type_id id, module near) const {
  const auto [first, end] = tables_.equal_range(id);
  bool all_agree = true;
  for (auto at = first; at != end; ++at) {
    if (at->second.home == near) return &at->second;
    all_agree = all_agree && at->second.bytes == first->second.bytes;
  }
  return first != end && all_agree ? &first->second : nullptr;
}

std::optional<type_id> loaded_tables::keyed_by(const void* address) const {
  auto found = keys_.upper_bound(reinterpret_cast<std::uintptr_t>(address));
  if (found == keys_.begin()) return std::nullopt;
  const auto [start, id_and_words] = *--found;
  const std::size_t words = id_and_words >> 8 * id_bytes;
  if (!holds({start, std::max<std::size_t>(words * 8, 1)}, address)) return std::nullopt;
  return id_and_words & ((type_id{1} << 8 * id_bytes) - 1);
}

}  // namespace numatype::detail::auditing
