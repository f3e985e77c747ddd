// Runs two placed shards and an ordinary one side by side, and prints a row of the table.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <numatype.hpp>
#include <string>
#include <string_view>
#include <thread>

#include "census.hpp"

inline constexpr int shard_count = 3;
inline constexpr int round_count = 4;

/// Stands for all that a shard has computed.
using digest = std::uint64_t;
using digests = std::array<digest, shard_count>;

template <class Shard>
using shard_set = std::array<std::unique_ptr<Shard>, shard_count>;

inline digest scramble(digest value) {
  value = (value + 1) * 0x9e3779b97f4a7c15;
  return value ^ (value >> 29);
}

inline digest digest_of(std::string_view text) { return std::hash<std::string_view>()(text); }

/// Letters in runs of four, which an engine can compress.
inline std::string text_of(digest seed, std::size_t length) {
  std::string text(length, ' ');
  for (std::size_t i = 0; i < length; ++i) {
    if (i % 4 == 0) seed = scramble(seed);
    text[i] = static_cast<char>('a' + seed % 26);
  }
  return text;
}

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "failed: %s\n", what);
  std::abort();
}

/// A workload that calls `step(shard, batch)`, with another batch number each time. First one
/// thread serves the shards in turn, so that they share its pools. Then each has a thread, all at
/// once.
template <class Step>
auto in_rounds(Step step) {
  return [step](auto& shards) {
    digests results{};
    const auto run = [&](int i, int round) {
      results[i] = scramble(results[i]) + step(*shards[i], round * shard_count + i);
    };
    for (int round = 0; round < round_count - 1; ++round) {
      for (int i = 0; i < shard_count; ++i) run(i, round);
    }
    std::array<std::thread, shard_count> threads;
    for (int i = 0; i < shard_count; ++i) threads[i] = std::thread(run, i, round_count - 1);
    for (std::thread& thread : threads) thread.join();
    return results;
  };
}

inline std::string binding(int node) {
  return node == unbound ? "unbound" : "bound to node " + std::to_string(node);
}

struct share_range {
  double least, most;
};

/// Prints the shard's cell, and on standard error the largest misses of one that falls short.
inline bool judge(const char* name, const census& found, int node, share_range expected) {
  std::printf(" %.1f%% of %.1f MiB |", 100 * found.share(), found.bytes / 1048576.0);
  // With less, the census has missed the engine's allocator.
  const bool is_whole = found.bytes >= 1 << 20;
  const bool holds = is_whole && found.share() >= expected.least && found.share() <= expected.most;
  if (holds && std::getenv("SHOW_MISSES") == nullptr) return true;
  std::fprintf(stderr, "%s: %zu of %zu bytes are %s\n", name, found.bytes_in_place, found.bytes,
               binding(node).c_str());
  for (std::size_t i = 0; i < found.misses.size() && i < 6; ++i) {
    const miss& each = found.misses[i];
    std::fprintf(stderr, "  %zu bytes in %zu blocks, %s, freed by %.120s\n", each.bytes,
                 each.blocks, binding(each.bound_to).c_str(), each.freed_by.c_str());
  }
  return holds;
}

/// Whether the shards are in place, and compute what three ordinary ones do.
template <class Shard, class Workload>
bool measure(const char* name, Workload workload, const char* needs = "Nothing",
             share_range of_shard = {0.95, 1}) {
  // The profiler reports on a whole process, so it is given one row at a time, and no census.
  const char* profiled = std::getenv("PROFILED_ROW");
  if (profiled != nullptr && std::string_view(profiled) != name) return true;

  // The placed shards go first, so that it is they who start any process-wide pool.
  shard_set<Shard> shards = {numatype::make_on<Shard>(1), numatype::make_on<Shard>(2),
                             std::make_unique<Shard>()};
  const digests results = workload(shards);
  // A control's share changes as it grows, and only the scan at exit is sure to see all of it.
  if (profiled != nullptr && of_shard.most < 1) std::exit(0);
  if (profiled != nullptr) return true;

  std::printf("| %s | %s |", name, needs);
  const int nodes[] = {numatype::physical_node(1), numatype::physical_node(2), unbound};
  bool holds = true;
  for (int i = 0; i < shard_count; ++i) {
    holds &= judge(name, take_census([&] { shards[i].reset(); }, nodes[i]), nodes[i],
                   nodes[i] == unbound ? share_range{0.999, 1} : of_shard);
  }

  for (auto& shard : shards) shard = std::make_unique<Shard>();
  const bool same = workload(shards) == results;
  std::printf(" %s |\n", same ? "same" : "DIFFERENT");
  return holds && same;
}
