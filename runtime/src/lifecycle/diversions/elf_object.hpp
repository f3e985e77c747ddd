// The dynamic symbols and relocations of the executable or of a library, as the loader mapped them.
#pragma once

#include <link.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>

namespace numatype::detail {

/// A name, with its hash as DT_GNU_HASH has it.
struct symbol_name {
  consteval symbol_name(const char* name) : text(name) {
    for (; *name != '\0'; ++name) hash = hash * 33 + static_cast<unsigned char>(*name);
  }

  const char* text;
  std::uint32_t hash = 5381;
};

class elf_object {
 public:
  explicit elf_object(const dl_phdr_info& loaded);

  /// In the order in which the loader searches them, the executable first.
  template <class Visit>
  static void for_each(Visit visit) {
    const auto call = [](dl_phdr_info* loaded, std::size_t /*size*/, void* data) {
      (*static_cast<Visit*>(data))(elf_object(*loaded));
      return 0;
    };
    dl_iterate_phdr(call, &visit);
  }

  /// What the addresses in symbols and relocations count from.
  std::uintptr_t base() const { return base_; }
  bool holds(std::uintptr_t address) const { return segment_of(address) != nullptr; }
  std::uintptr_t some_address() const { return reinterpret_cast<std::uintptr_t>(symbols_); }

  /// The PROT_ flags that the loader left on the page of an address that this object holds.
  int protection_of(std::uintptr_t address) const;

  const Elf64_Sym& symbol(std::size_t index) const { return symbols_[index]; }
  const char* name_of(std::size_t index) const { return strings_ + symbols_[index].st_name; }

  /// The symbols below this index are not in the hash table. Nearly all imports are among them.
  std::size_t first_hashed() const { return first_hashed_; }

  /// The index of the next hashed symbol of that name, which has one for each version; or 0.
  std::size_t find_hashed(const symbol_name& name, std::size_t after = 0) const;

  /// The same, for the symbols that this object defines.
  std::size_t find_definition(const symbol_name& name, std::size_t after = 0) const;
  bool defines(const symbol_name& name) const { return find_definition(name) != 0; }

  /// All but the relative ones, which name no symbol and may be millions.
  const std::array<std::span<const Elf64_Rela>, 2>& relocations() const { return relocations_; }

 private:
  const Elf64_Phdr* segment_of(std::uintptr_t address) const;
  void read_dynamic_section(const Elf64_Dyn* entry);
  void read_hash_tables(const std::uint32_t* gnu, const std::uint32_t* system_v);

  std::uintptr_t base_;
  std::span<const Elf64_Phdr> segments_;
  const Elf64_Sym* symbols_ = nullptr;
  const char* strings_ = nullptr;
  std::array<std::span<const Elf64_Rela>, 2> relocations_;

  std::size_t first_hashed_ = 0;
  std::span<const std::uint64_t> bloom_filter_;
  std::uint32_t bloom_shift_ = 0;
  std::span<const std::uint32_t> buckets_;
};

/// Writes to an object's pages whatever their protection, which is back in place when this dies.
class elf_editor {
 public:
  explicit elf_editor(const elf_object& object) : object_(object) {}
  elf_editor(const elf_editor&) = delete;
  elf_editor& operator=(const elf_editor&) = delete;
  ~elf_editor() { close(); }

  /// Spares system calls, before several writes to one part of a segment.
  void open(std::uintptr_t begin, std::uintptr_t end);

  /// Does nothing if the kernel refuses.
  void write(std::uintptr_t address, std::uintptr_t value);

 private:
  void close();

  const elf_object& object_;
  std::uintptr_t begin_ = 0;
  std::uintptr_t end_ = 0;
  int protection_ = 0;
  bool is_writable_ = false;
};

}  // namespace numatype::detail
