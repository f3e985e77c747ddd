#include "address_space.hpp"

#include <link.h>

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <fstream>
#include <string>
#include <string_view>

#include "owner/mappings/records.hpp"
#include "threads/thread_stack.hpp"

namespace numatype::detail::auditing {
namespace {

using range_list = std::vector<address_range>;

range_list joined(range_list ranges) {
  std::ranges::sort(ranges, {}, &address_range::begin);
  range_list result;
  for (const address_range& range : ranges) {
    if (!result.empty() && range.begin <= result.back().end())
      result.back().size = std::max(result.back().end(), range.end()) - result.back().begin;
    else
      result.push_back(range);
  }
  return result;
}

bool covers(const range_list& ranges, const void* address, std::size_t size) {
  const auto first = reinterpret_cast<std::uintptr_t>(address);
  const auto found = std::ranges::upper_bound(ranges, first, {}, &address_range::end);
  return found != ranges.end() && found->begin <= first && size <= found->end() - first;
}

int add_segments(dl_phdr_info* object, std::size_t, void* ranges) {
  for (int i = 0; i < object->dlpi_phnum; ++i) {
    const auto& segment = object->dlpi_phdr[i];
    const std::uintptr_t first = object->dlpi_addr + segment.p_vaddr;
    if (segment.p_type == PT_LOAD)
      static_cast<range_list*>(ranges)->push_back({first, segment.p_memsz});
  }
  return 0;
}

/// Allocators take anonymous memory, which has no name or one of these.
bool may_hold_blocks(std::string_view mapping) {
  return mapping.empty() || mapping == "[heap]" || mapping.starts_with("[anon") ||
         mapping.starts_with("/anon_hugepage");
}

}  // namespace

address_space::address_space(const fault_guard& guard) : guard_(guard) {
  dl_iterate_phdr(add_segments, &static_);
  static_ = joined(static_);
  outside_heaps_ = static_;
  outside_heaps_.push_back(this_thread_stack());
  read_mappings();
  readable_ = joined(readable_);
  outside_heaps_ = joined(outside_heaps_);
}

void address_space::read_mappings() {
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    std::uintptr_t begin = 0, end = 0;
    char readable = '-';
    int name_start = 0;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the kernel writes these
    if (std::sscanf(line.c_str(), "%" SCNxPTR "-%" SCNxPTR " %c%*s %*s %*s %*s %n", &begin, &end,
                    &readable, &name_start) != 3)
      continue;
    const address_range range{begin, end - begin};
    if (readable == 'r') readable_.push_back(range);
    if (!may_hold_blocks(std::string_view(line).substr(name_start)))
      outside_heaps_.push_back(range);
  }
}

bool address_space::is_readable(const void* address, std::size_t size) const {
  return covers(readable_, address, size);
}

bool address_space::is_static(const void* address) const { return covers(static_, address, 1); }

bool address_space::is_outside_heaps(const void* address) const {
  return covers(outside_heaps_, address, 1) && mapping_slot(address_of(address)) == ordinary_slot;
}

}  // namespace numatype::detail::auditing
