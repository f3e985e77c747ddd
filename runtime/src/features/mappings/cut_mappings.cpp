#include "features/mappings/cut_mappings.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>

#include "base/runtime_section.hpp"
#include "base/shared_state.hpp"
#include "machine/mapping_list.hpp"
#include "machine/mappings.hpp"
#include "owner/mappings/records.hpp"

namespace numatype::detail {
namespace {

constexpr int to_given_address = MREMAP_MAYMOVE | MREMAP_FIXED;

/// A start of `pages` that is in one mapping. The kernel tells, when asked to grow it: it always
/// refuses, since the next page is taken, but says EFAULT only across mappings.
std::size_t size_of_first_piece(address_range pages) {
  std::size_t fits = 1;
  for (std::size_t too_many = pages.size / page_size(); too_many - fits > 1;) {
    const std::size_t count = fits + (too_many - fits) / 2;
    const address_range trial{pages.begin, count * page_size()};
    (extend_mapping(trial, trial.size + page_size()) == EFAULT ? too_many : fits) = count;
  }
  return fits * page_size();
}

/// Returns how many bytes it has moved.
std::size_t move_pieces(address_range from, char* to, int flags, mremap_function* next) {
  std::size_t done = 0;
  while (done < from.size) {
    const address_range rest{from.begin + done, from.size - done};
    const std::size_t size = size_of_first_piece(rest);
    if (next(rest.pointer(), size, size, flags, to + done) == MAP_FAILED) break;
    done += size;
  }
  return done;
}

/// Never over a mapping that another thread has made there since.
void move_back(char* moved, address_range home, int flags, mremap_function* next) {
  if (home.size == 0 || ((flags & keeps_old_mapping) == 0 && claim_addresses(home) != 0)) return;
  move_pieces({address_of(moved), home.size}, static_cast<char*>(home.pointer()), to_given_address,
              next);
}

/// The last page goes first, because it takes the growth, which is what a limit may refuse.
bool move_all(address_range from, char* to, std::size_t new_size, int flags,
              mremap_function* next) {
  const address_range body{from.begin, from.size - page_size()};
  const address_range last{body.end(), page_size()};
  if (next(last.pointer(), last.size, new_size - body.size, flags, to + body.size) == MAP_FAILED) {
    return false;
  }
  const std::size_t moved = move_pieces(body, to, flags, next);
  if (moved == body.size) return true;
  const runtime_section keeps_errno;
  move_back(to, {body.begin, moved}, flags, next);
  move_back(to + body.size, last, flags, next);
  return false;
}

/// The kernel may have unmapped these before it refused a call, and another thread may have used
/// some since.
void release_if_mapped(address_range pages) {
  if (pages.size != 0 && is_mapped(pages)) release_addresses(pages);
}

void* move_anywhere(address_range from, std::size_t new_size, int flags, mremap_function* next) {
  const address_range to = reserve_addresses(new_size);
  if (to.size == 0) return MAP_FAILED;
  if (move_all(from, static_cast<char*>(to.pointer()), new_size, flags, next)) return to.pointer();
  const runtime_section keeps_errno;
  const address_range body{to.begin, from.size - page_size()};
  release_if_mapped(body);
  release_if_mapped({body.end(), to.size - body.size});
  return MAP_FAILED;
}

}  // namespace

bool may_have_been_cut(address_range pages) noexcept {
  // A cut outlasts its record, as when a placed_range has ended.
  if (!has_ever_recorded()) return false;
  const runtime_section keeps_errno;
  return pages.size > page_size() && is_mapped(pages) &&
         are_mapped_alike(pages).value_or(has_records(pages));
}

void* remap_in_pieces(const mremap_call& call, mremap_function* next) noexcept {
  const address_range kept{address_of(call.address), std::min(call.old_size, call.new_size)};
  const int flags = call.flags | to_given_address;
  if ((call.flags & MREMAP_FIXED) != 0) {
    auto* to = static_cast<char*>(call.new_address);
    if (!move_all(kept, to, call.new_size, flags, next)) return MAP_FAILED;
    release_if_mapped({kept.end(), call.old_size - kept.size});
    return to;
  }
  if ((call.flags & keeps_old_mapping) == 0) {
    const address_range last{kept.end() - page_size(), page_size()};
    const int error = extend_mapping(last, last.size + (call.new_size - kept.size));
    if (error == 0) return call.address;
    if (error != ENOMEM || (call.flags & MREMAP_MAYMOVE) == 0) return MAP_FAILED;
  }
  return move_anywhere(kept, call.new_size, flags, next);
}

}  // namespace numatype::detail
