// What profiled processes tell `numatype profile`: one sparse file that they all map, and that is
// all zeros to begin with. It is up to date at every moment, so a process that is killed loses
// little. Tables are filled by claiming a key, and no entry is ever removed.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <numatype/nodes.hpp>

namespace numatype::detail::profiling {

/// Holds the file's path. Each process that maps the file holds a shared `flock` on it.
inline constexpr char record_variable[] = "NUMATYPE_PROFILE_RECORD";

using counter = std::atomic<std::uint64_t>;

template <class T>
using by_node = std::array<T, logical_node_limit>;

struct module {
  counter key;
  std::array<char, 1016> path;
};

struct frame {
  std::uint64_t module : 15;
  std::uint64_t is_variable : 1;
  std::uint64_t offset
      : 48;  ///< Of the call or variable, as the module's own file counts addresses.
};

/// How often the node that misses on a piece of memory is the one that has done so most.
struct loyalty {
  counter misses;
  counter by_main_user;
};

/// A stack that allocated, or a large static variable. Its counts are estimates from the blocks
/// that were sampled.
struct site {
  counter key;
  std::uint64_t depth;
  std::array<frame, 48> frames;

  std::atomic<std::int64_t> live_bytes;
  std::atomic<std::int64_t> peak_bytes;
  counter misses;
  counter remote_misses;
  // The rest count only what comes after a block's first thread has set it up.
  counter remote_uses;
  counter writes;  ///< To lines that several nodes use.
  loyalty of_blocks;
  loyalty of_parts;
  by_node<counter> misses_from;
};

using site_index = std::uint16_t;
inline constexpr site_index unknown_site = 0;
inline constexpr site_index static_site = 1;

struct stray_group {
  std::uint64_t bytes;
  site_index site;
  std::int8_t lies_on;  ///< A logical node, or `ordinary`.
  bool is_shared;       ///< Another node's data reaches it too.
};

/// What the most telling scan found for one node.
struct node_scan {
  std::uint64_t placed_bytes;
  std::uint64_t stray_bytes;
  std::uint64_t group_count;
  std::array<stray_group, 1024> groups;

  /// Live bytes, at their highest and at the fullest scan. They tell whether the peak was missed.
  counter most_held;
  counter most_scanned;
};

struct record {
  /// Differs between releases whose layouts do.
  std::uint64_t signature;
  std::uint32_t nodes_asked_for;  ///< 0 for this machine's.

  std::atomic<std::uint32_t> processes;
  std::atomic<std::uint32_t> failed_scans;
  std::atomic<bool> has_policy_off;
  std::array<char, 256> reason_to_be_off;

  std::atomic<bool> is_publishing;
  std::array<node_scan, logical_node_limit + 1> scans;  ///< `interleaved` is last.

  std::atomic<std::uint32_t> modelled_nodes;  ///< 0 unless some code was built with PROFILE.
  by_node<by_node<counter>> misses;           ///< From a node's threads to a node's memory.

  std::array<module, 512> modules;
  std::array<site, 16384> sites;
};

inline constexpr std::uint64_t record_signature = 0x6e756d6100000000 + sizeof(record);

}  // namespace numatype::detail::profiling
