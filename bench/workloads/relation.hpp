// The input of the analytics workloads, and how their shared tables are split.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "harness/partitioned.hpp"
#include "random.hpp"

namespace bench {

struct tuple {
  std::uint64_t key;
  std::uint64_t value;
};

struct chunk {
  std::vector<tuple> tuples;

  void survey(census& blocks) const { blocks.add_elements(tuples); }
};

/// A table in one chunk for each thread, which scans it.
using relation = partitioned<chunk>;

/// `make_row(row, random)` gives each tuple, which does not depend on the number of threads.
template <class MakeRow>
relation make_relation(const settings& config, team& threads, std::uint64_t rows,
                       MakeRow make_row) {
  return relation(config, threads, config.threads, [&](chunk& part, std::uint64_t index) {
    const std::uint64_t first = rows * index / config.threads;
    const std::uint64_t end = rows * (index + 1) / config.threads;
    part.tuples.reserve(end - first);
    for (std::uint64_t row = first; row < end; ++row) {
      random_stream random(config.seed, row);
      part.tuples.push_back(make_row(row, random));
    }
  });
}

/// A table that all threads use has enough shards that they seldom wait for each other's locks.
inline std::uint64_t shard_count(const settings& config) {
  return config.nodes * std::max<std::uint64_t>(32, config.threads);
}

/// Independent of the hash within a shard.
inline std::uint64_t shard_of(std::uint64_t key, std::uint64_t shards) {
  return scramble(~key) % shards;
}

}  // namespace bench
