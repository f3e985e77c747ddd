// Each node has one direct-mapped cache, of which only the traced lines' part exists. A store takes
// the line out of the other nodes' caches. Threads race on the entries, as they do on real ones.
#include "features/profile/traffic/accesses.hpp"

#include <array>

#include "base/messages.hpp"
#include "base/runtime_section.hpp"
#include "features/profile/profile.hpp"
#include "features/profile/sites.hpp"
#include "features/profile/traffic/modelled_machine.hpp"
#include "features/profile/traffic/sharing.hpp"

namespace numatype::detail::profiling {
namespace {

/// With one line in 16 traced, this stands for 2 MiB.
constexpr std::size_t entry_count = 2048;

/// An entry is a line's address, with this bit once the node has stored to it.
constexpr std::uintptr_t dirty = 1;

using cache = std::array<std::atomic<std::uintptr_t>, entry_count>;

constinit cache* caches = nullptr;

std::atomic<std::uintptr_t>& entry_for(std::uintptr_t line, unsigned node) {
  return caches[node][line / line_size * traced_line_factor / (traced_line_bound / entry_count)];
}

void invalidate(std::uintptr_t line) {
  for (unsigned node = 0; node < modelled_node_count(); ++node) {
    auto& entry = entry_for(line, node);
    if ((entry.load(std::memory_order_relaxed) & ~dirty) == line) {
      entry.store(0, std::memory_order_relaxed);
    }
  }
}

void access(std::uintptr_t line, bool stores) {
  const unsigned node = node_of_this_thread();
  auto& entry = entry_for(line, node);
  const std::uintptr_t held = entry.load(std::memory_order_relaxed);
  if (held == (line | dirty) || (held == line && !stores)) return;

  if (stores) invalidate(line);
  entry.store(stores ? line | dirty : line, std::memory_order_relaxed);
  if (held != line) {
    const unsigned home = home_of(line, node);
    shared->misses[node][home].fetch_add(1, std::memory_order_relaxed);
    count_miss(line, node, home);
  }
  if (stores) count_write(line);
}

}  // namespace

bool note_allocation(address_range added, bool is_mapping) noexcept {
  if (!is_mapping && added.size < smallest_mapped_size) {
    home_of(added.begin, node_of_this_thread());
  }
  // No longer run of lines lacks a traced one.
  constexpr std::size_t longest_gap = 32 * line_size;
  bool has_line = added.size > longest_gap;
  if (!has_line) for_each_traced_line(added, [&](std::uintptr_t) { has_line = true; });
  return has_line;
}

}  // namespace numatype::detail::profiling

using namespace numatype::detail;
using namespace numatype::detail::profiling;

#pragma GCC visibility push(default)

void numatype_abi1_traced() noexcept {
  static constinit first_time first;
  if (shared == nullptr || !first()) return;
  const runtime_section section;
  caches = static_cast<cache*>(map_zeros(modelled_node_count() * sizeof(cache)));
  if (caches == nullptr || !open_modelled_machine() || !open_sharing()) return;
  shared->modelled_nodes = modelled_node_count();
  is_tracing = true;
}

void numatype_abi1_traced_variable(const void* begin, std::size_t size) noexcept {
  // Each unit that defines an inline variable tells of it.
  if (!is_tracing || sample_of(address_of(begin)) != no_sample) return;
  const runtime_section section;
  const sample_index index =
      add_sample({address_of(begin), size}, 1, site_of_variable(address_of(begin)));
  if (index != no_sample) begin_sharing(index);
}

void numatype_abi1_access(const void* address, unsigned stores) noexcept {
  if (is_tracing) access(address_of(address) / line_size * line_size, stores != 0);
}

void numatype_abi1_access_range(const void* begin, std::size_t size, unsigned stores) noexcept {
  if (!is_tracing || size == 0) return;
  const std::uintptr_t end = address_of(begin) + size;
  for (auto line = address_of(begin) / line_size * line_size; line < end; line += line_size) {
    if (is_traced_line(line)) access(line, stores != 0);
  }
}

#pragma GCC visibility pop
