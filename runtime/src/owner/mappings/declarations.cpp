#include "owner/mappings/declarations.hpp"

#include <algorithm>
#include <new>
#include <utility>

#include "base/permanent_memory.hpp"
#include "owner/mappings/records.hpp"

namespace numatype::detail {
namespace {

struct entry : declaration {
  entry* older;
};

constinit entry* youngest = nullptr;
constinit entry* unused = nullptr;

bool insert_at(entry*& link, const declaration& added) {
  void* storage =
      unused != nullptr ? std::exchange(unused, unused->older) : allocate_for_good(sizeof(entry));
  if (storage == nullptr) {
    report_lost_record();
    return false;
  }
  link = new (storage) entry{added, link};
  return true;
}

void remove_at(entry*& link) {
  entry* removed = std::exchange(link, link->older);
  removed->older = std::exchange(unused, removed);
}

/// Afterwards each declaration is inside the range, or outside it.
void split_at_ends(address_range range) {
  for (entry* each = youngest; each != nullptr; each = each->older) {
    for (const std::uintptr_t cut : {range.end(), range.begin}) {
      if (cut == each->range.begin || !each->range.contains(cut)) continue;
      declaration upper = *each;
      upper.range = {cut, each->range.end() - cut};
      insert_at(each->older, upper);
      each->range.size -= upper.range.size;
    }
  }
}

}  // namespace

bool add_declaration(const declaration& added) noexcept { return insert_at(youngest, added); }

address_range remove_declaration(std::uint64_t ticket) noexcept {
  for (entry** link = &youngest; *link != nullptr; link = &(*link)->older) {
    if ((*link)->ticket != ticket) continue;
    const address_range range = (*link)->range;
    remove_at(*link);
    return range;
  }
  return {};
}

declaration first_declaration(address_range range) noexcept {
  declaration found;
  std::uintptr_t end = range.end();
  for (const entry* each = youngest; each != nullptr; each = each->older) {
    if (each->range.contains(range.begin)) {
      found = *each;
      end = std::min(end, each->range.end());
      break;
    }
    if (each->range.begin > range.begin) end = std::min(end, each->range.begin);
  }
  found.range = {range.begin, end - range.begin};
  return found;
}

void erase_declarations(address_range range) noexcept {
  split_at_ends(range);
  for (entry** link = &youngest; *link != nullptr;) {
    if (range.contains((*link)->range.begin)) {
      remove_at(*link);
    } else {
      link = &(*link)->older;
    }
  }
}

void move_declarations(address_range from, address_range to) noexcept {
  split_at_ends(from);
  for (entry* each = youngest; each != nullptr; each = each->older) {
    if (!from.contains(each->range.begin)) continue;
    if (each->range.end() == from.end()) each->range.size += to.size - from.size;
    each->range.begin += to.begin - from.begin;
  }
}

}  // namespace numatype::detail
