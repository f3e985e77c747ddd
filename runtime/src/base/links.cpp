#include "base/links.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <iterator>
#include <numatype/abi.hpp>
#include <span>

#include "base/runtime_section.hpp"
#include "base/shared_state.hpp"

namespace numatype::detail {
namespace {

/// Any further links stay careful.
constinit std::array<std::atomic<link_state*>, 1024> links{};

constinit std::atomic<bool> has_updated = false;

/// Threads that may be writing to a link, which must not be unmapped under them.
constinit std::atomic<unsigned> updaters = 0;

void update(link_state& link) {
  std::atomic_ref(link.mode) = link.has_usual_new ? link_mode::direct : link_mode::careful;
  if (!link.has_own_operators) return;
  // Again if a slower thread may be overwriting a later end.
  const std::atomic_ref end(process.direct_delete_end);
  for (const std::atomic_ref copy(link.direct_end); copy != end;) copy = end.load();
}

/// Whether a link's operators begin with these, as far as it has them.
bool match(const void* const* found, std::span<const void* const> wanted) {
  return std::ranges::all_of(wanted, [&](const void* each) {
    const void* other = *found++;
    return other == nullptr || other == each;
  });
}

const void* code_of(void* (*operator_new)(std::size_t)) {
  return reinterpret_cast<const void*>(operator_new);
}

bool replace_entry(link_state* old_link, link_state* new_link) {
  return std::ranges::any_of(links, [=](std::atomic<link_state*>& entry) {
    link_state* expected = old_link;
    return entry == expected && entry.compare_exchange_strong(expected, new_link);
  });
}

}  // namespace

void update_links() noexcept {
  has_updated = true;
  ++updaters;
  for (const std::atomic<link_state*>& entry : links) {
    if (link_state* link = entry) update(*link);
  }
  --updaters;
}

void forget_other_link_updaters() noexcept { updaters = 0; }

}  // namespace numatype::detail

using namespace numatype::detail;

#pragma GCC visibility push(default)

void numatype_abi1_attach(link_state* link, const void* const* operators) noexcept {
  link->has_usual_new = match(operators, {{code_of(::operator new), code_of(::operator new[])}});
  link->has_own_operators = match(operators, process.own_operators);
  link->reservation_begin = process.reservation_begin;
  link->slices = process.slices;
  for (std::size_t index = 0; index < std::size(link->list_by_size); ++index) {
    link->list_by_size[index] = size_class_of(16 * index) * sizeof(free_list) / sizeof(void*);
  }
  // In this order, so that a thread which begins placing meanwhile sees the link, or is seen.
  const std::atomic_ref mode(link->mode);
  if (!has_updated) mode = link_mode::quiet;
  if (!replace_entry(nullptr, link)) {
    mode = link_mode::careful;
  } else if (has_updated) {
    update(*link);
  }
}

void numatype_abi1_detach(link_state* link) noexcept {
  replace_entry(link, nullptr);
  // A signal handler that calls exit may have interrupted an update.
  while (updaters != 0 && !runtime_section::is_open()) sched_yield();
  // Other threads, and later destructors, may go on to place something.
  link_mode quiet = link_mode::quiet;
  std::atomic_ref(link->mode).compare_exchange_strong(quiet, link_mode::careful);
}

#pragma GCC visibility pop
