#include "lifecycle/diversions/elf_object.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <memory>

namespace numatype::detail {
namespace {

std::uintptr_t page_of(std::uintptr_t address) { return address & -std::uintptr_t(getpagesize()); }

template <class T>
const T* at(std::uintptr_t address) {
  return reinterpret_cast<const T*>(address);
}

bool protect(std::uintptr_t begin, std::uintptr_t end, int protection) {
  return mprotect(reinterpret_cast<void*>(begin), end - begin, protection) == 0;
}

}  // namespace

elf_object::elf_object(const dl_phdr_info& loaded)
    : path_(loaded.dlpi_name),
      base_(loaded.dlpi_addr),
      segments_(loaded.dlpi_phdr, loaded.dlpi_phnum) {
  const auto dynamic = std::ranges::find(segments_, Elf64_Word{PT_DYNAMIC}, &Elf64_Phdr::p_type);
  if (dynamic != segments_.end()) read_dynamic_section(at<Elf64_Dyn>(base_ + dynamic->p_vaddr));
}

void elf_object::read_dynamic_section(const Elf64_Dyn* entry) {
  std::array<std::uintptr_t, DT_NUM> values{};
  std::uintptr_t gnu_hash = 0;
  std::size_t relative_count = 0;
  for (; entry->d_tag != DT_NULL; ++entry) {
    if (entry->d_tag < DT_NUM) values[entry->d_tag] = entry->d_un.d_val;
    if (entry->d_tag == DT_GNU_HASH) gnu_hash = entry->d_un.d_ptr;
    if (entry->d_tag == DT_RELACOUNT) relative_count = entry->d_un.d_val;
  }

  // The loader has added the base to these, unless the section is read-only, as the vDSO's is.
  const auto address = [&](std::uintptr_t value) {
    return value == 0 || holds(value) ? value : base_ + value;
  };
  const auto table = [&](int address_tag, int size_tag) {
    return std::span(at<Elf64_Rela>(address(values[address_tag])),
                     values[size_tag] / sizeof(Elf64_Rela));
  };
  symbols_ = at<Elf64_Sym>(address(values[DT_SYMTAB]));
  strings_ = at<char>(address(values[DT_STRTAB]));
  relocations_[0] = table(DT_RELA, DT_RELASZ).subspan(relative_count);
  if (values[DT_PLTREL] == DT_RELA) relocations_[1] = table(DT_JMPREL, DT_PLTRELSZ);
  read_hash_tables(at<std::uint32_t>(address(gnu_hash)),
                   at<std::uint32_t>(address(values[DT_HASH])));
}

void elf_object::read_hash_tables(const std::uint32_t* gnu, const std::uint32_t* system_v) {
  if (gnu == nullptr) {
    // The old table is rare, so it serves only to count the symbols.
    if (system_v != nullptr) first_hashed_ = system_v[1];
    return;
  }
  first_hashed_ = gnu[1];
  bloom_filter_ = {reinterpret_cast<const std::uint64_t*>(gnu + 4), gnu[2]};
  bloom_shift_ = gnu[3];
  buckets_ = {reinterpret_cast<const std::uint32_t*>(std::to_address(bloom_filter_.end())), gnu[0]};

  // If nothing is exported, GNU ld writes an empty table that does not count the imports.
  if (buckets_.size() != 1 || buckets_[0] != 0) return;
  for (const auto table : relocations_) {
    for (const Elf64_Rela& relocation : table) {
      first_hashed_ = std::max<std::size_t>(first_hashed_, ELF64_R_SYM(relocation.r_info) + 1);
    }
  }
}

std::size_t elf_object::find_hashed(const symbol_name& name, std::size_t after) const {
  if (buckets_.empty()) return 0;
  const std::uint64_t bits = bloom_filter_[name.hash / 64 & (bloom_filter_.size() - 1)];
  if ((bits >> name.hash % 64 & bits >> (name.hash >> bloom_shift_) % 64 & 1) == 0) return 0;

  // After the buckets comes each symbol's hash, whose lowest bit marks the last of a bucket.
  const std::uint32_t* hashes = buckets_.data() + buckets_.size();
  for (std::size_t index = buckets_[name.hash % buckets_.size()]; index != 0; ++index) {
    const std::uint32_t hash = hashes[index - first_hashed_];
    const bool is_candidate = index > after && (hash | 1) == (name.hash | 1);
    if (is_candidate && std::strcmp(name_of(index), name.text) == 0) return index;
    if ((hash & 1) != 0) break;
  }
  return 0;
}

std::size_t elf_object::find_definition(const symbol_name& name, std::size_t after) const {
  const auto is_defined = [&](std::size_t index) { return symbols_[index].st_shndx != SHN_UNDEF; };
  if (buckets_.empty()) {
    for (std::size_t index = after + 1; index < first_hashed_; ++index) {
      if (is_defined(index) && std::strcmp(name_of(index), name.text) == 0) return index;
    }
    return 0;
  }
  // An executable that is not position-independent hashes the imports whose address it takes.
  std::size_t index = find_hashed(name, after);
  while (index != 0 && !is_defined(index)) index = find_hashed(name, index);
  return index;
}

const Elf64_Phdr* elf_object::segment_of(std::uintptr_t address) const {
  for (const Elf64_Phdr& segment : segments_) {
    const std::uintptr_t offset = address - base_ - segment.p_vaddr;
    if (segment.p_type == PT_LOAD && offset < segment.p_memsz) return &segment;
  }
  return nullptr;
}

int elf_object::protection_of(std::uintptr_t address) const {
  for (const Elf64_Phdr& segment : segments_) {
    if (segment.p_type != PT_GNU_RELRO) continue;
    // The loader rounds both ends down.
    const std::uintptr_t begin = base_ + segment.p_vaddr;
    if (page_of(begin) <= address && address < page_of(begin + segment.p_memsz)) return PROT_READ;
  }
  const Elf64_Word flags = segment_of(address)->p_flags;
  return (flags & PF_R ? PROT_READ : 0) | (flags & PF_W ? PROT_WRITE : 0) |
         (flags & PF_X ? PROT_EXEC : 0);
}

void elf_editor::open(std::uintptr_t begin, std::uintptr_t end) {
  close();
  begin_ = page_of(begin);
  end_ = page_of(end - 1) + getpagesize();
  protection_ = object_.protection_of(begin);
  // Where symbols share pages with code, those stay executable: the code may be mprotect itself,
  // and a kernel that let the right go might not give it back.
  is_writable_ = (protection_ & PROT_WRITE) != 0 || protect(begin_, end_, protection_ | PROT_WRITE);
}

void elf_editor::write(std::uintptr_t address, std::uintptr_t value) {
  if (address < begin_ || address + sizeof value > end_) open(address, address + sizeof value);
  if (is_writable_) std::memcpy(reinterpret_cast<void*>(address), &value, sizeof value);
}

void elf_editor::close() {
  if (is_writable_ && (protection_ & PROT_WRITE) == 0) protect(begin_, end_, protection_);
}

}  // namespace numatype::detail
