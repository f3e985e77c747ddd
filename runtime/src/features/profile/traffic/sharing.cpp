#include "features/profile/traffic/sharing.hpp"

#include <algorithm>
#include <cstring>
#include <span>

#include "features/profile/profile.hpp"
#include "features/profile/traffic/accesses.hpp"
#include "features/profile/traffic/modelled_machine.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"
#include "owner/threads/new_threads.hpp"

namespace numatype::detail::profiling {
namespace {

constexpr std::size_t part_count = 64;
constexpr auto relaxed = std::memory_order_relaxed;

/// The sample that each traced line belongs to. No two are in the same step of the first table. The
/// second spares a huge block, which may never be used, from filling the first.
constinit address_table<sample_index, 9> line_samples;
constinit address_table<sample_index, 21> chunk_samples;
constexpr std::size_t chunk_size = decltype(chunk_samples)::step;

/// By traced line, after its block's set-up: the node that has used it, plus one, or this.
constinit address_table<std::uint8_t, 9> line_users;
constexpr std::uint8_t several_nodes = UINT8_MAX;

using count = std::atomic<std::uint32_t>;

/// By sample: the number of its first thread, plus one, until a second one comes.
constinit count* first_threads = nullptr;
constexpr std::uint32_t is_set_up = UINT32_MAX;

/// By sample, and for a large one by part: the misses of each node.
constinit count* block_misses = nullptr;
constinit count* part_misses = nullptr;

std::span<count> row(count* table, std::size_t index, std::size_t rows = 1) {
  return {table + index * modelled_node_count(), rows * modelled_node_count()};
}

bool has_parts(const sample& block) { return block.size >= smallest_mapped_size; }

void stamp(const sample& block, sample_index value) {
  const address_range whole{block.begin, block.size};
  const std::uintptr_t first = std::min(round_up(whole.begin, chunk_size), whole.end());
  const std::uintptr_t last = std::max(whole.end() / chunk_size * chunk_size, first);
  const auto stamp_line = [=](std::uintptr_t line) {
    line_samples.set(line, value);
    if (value == no_sample) line_users.set(line, 0);
  };
  for_each_traced_line({whole.begin, first - whole.begin}, stamp_line);
  for (std::uintptr_t chunk = first; chunk < last; chunk += chunk_size)
    chunk_samples.set(chunk, value);
  if (value == no_sample) line_users.clear({first, last - first});
  for_each_traced_line({last, whole.end() - last}, stamp_line);
}

sample_index sample_of_line(std::uintptr_t line) {
  const sample_index of_chunk = chunk_samples.get(line);
  return of_chunk != no_sample ? of_chunk : line_samples.get(line);
}

bool is_past_set_up(sample_index index) {
  count& first = first_threads[index];
  const std::uint32_t seen = first.load(relaxed);
  if (seen == is_set_up) return true;
  const std::uint32_t self = thread_number() + 1;
  first.store(seen == 0 || seen == self ? self : is_set_up, relaxed);
  return seen != 0 && seen != self;
}

/// The first miss is left out: whoever makes it is the main user so far.
void count_loyalty(std::span<count> misses, unsigned node, std::uint32_t weight, loyalty& total) {
  std::uint32_t most = 0;
  for (const count& each : misses) most = std::max(most, each.load(relaxed));
  const bool is_main_user = misses[node].fetch_add(1, relaxed) >= most;
  if (most == 0) return;
  total.misses.fetch_add(weight, relaxed);
  if (is_main_user) total.by_main_user.fetch_add(weight, relaxed);
}

void charge(site& charged, std::uint32_t weight, bool is_remote) {
  charged.misses.fetch_add(weight, relaxed);
  if (is_remote) charged.remote_misses.fetch_add(weight, relaxed);
}

template <class T>
bool map_table(T*& table, std::size_t entries) {
  table = static_cast<T*>(map_zeros(entries * sizeof(T)));
  return table != nullptr;
}

}  // namespace

bool open_sharing() noexcept {
  const std::size_t counts = sample_limit * modelled_node_count();
  return line_samples.open() && chunk_samples.open() && line_users.open() &&
         map_table(first_threads, sample_limit) && map_table(block_misses, counts) &&
         map_table(part_misses, counts * part_count);
}

void begin_sharing(sample_index index) noexcept {
  const sample& block = sample_at(index);
  // A small block may begin in a line that its thread has already missed on.
  first_threads[index] = has_parts(block) ? 0 : thread_number() + 1;
  std::ranges::fill(row(block_misses, index), 0);
  if (has_parts(block)) std::ranges::fill(row(part_misses, index * part_count, part_count), 0);
  stamp(block, index);

  site& origin = shared->sites[block.site];
  const std::int64_t live = origin.live_bytes +=
      static_cast<std::int64_t>(block.size * block.weight);
  if (live > origin.peak_bytes) origin.peak_bytes = live;
}

void end_sharing(sample_index index) noexcept {
  const sample& block = sample_at(index);
  stamp(block, no_sample);
  shared->sites[block.site].live_bytes -= static_cast<std::int64_t>(block.size * block.weight);
}

void count_miss(std::uintptr_t line, unsigned node, unsigned home) noexcept {
  const sample_index index = sample_of_line(line);
  if (index == no_sample) {
    if (is_in_loaded_object(line)) charge(shared->sites[static_site], 1, node != home);
    return;
  }
  const sample& block = sample_at(index);
  site& origin = shared->sites[block.site];
  charge(origin, block.weight, node != home);
  if (!is_past_set_up(index)) return;

  const std::uint8_t user = line_users.get(line);
  line_users.set(line, user == 0 || user == node + 1 ? node + 1 : several_nodes);
  if (node != home) origin.remote_uses.fetch_add(block.weight, relaxed);
  origin.misses_from[node].fetch_add(block.weight, relaxed);
  count_loyalty(row(block_misses, index), node, block.weight, origin.of_blocks);
  if (!has_parts(block)) return;
  const std::size_t part = (line - block.begin) / (block.size / part_count + 1);
  count_loyalty(row(part_misses, index * part_count + part % part_count), node, block.weight,
                origin.of_parts);
}

void count_write(std::uintptr_t line) noexcept {
  const sample_index index = sample_of_line(line);
  if (index == no_sample || line_users.get(line) != several_nodes) return;
  const sample& block = sample_at(index);
  shared->sites[block.site].writes.fetch_add(block.weight, relaxed);
}

}  // namespace numatype::detail::profiling
