#pragma once

#include <cstdint>
#include <string>

namespace bench {

/// What every workload is told.
struct settings {
  std::string thread_config = "numa";
  std::string data_config = "numa";
  std::string output_file{};
  std::uint64_t nodes = 0;
  std::uint64_t threads = 0;
  std::uint64_t seed = 1;
  double duration = 1;
  double interval = 0.25;
  bool locality = false;

  /// The logical node of a thread, or of a part of a structure. Both are dealt out in turn.
  [[nodiscard]] int home_of(std::uint64_t index) const { return static_cast<int>(index % nodes); }

  /// How many of `count` threads or parts belong to `node`.
  [[nodiscard]] std::uint64_t share_of(int node, std::uint64_t count) const {
    return (count + nodes - 1 - node) / nodes;
  }

  /// The thread that makes and maintains a part: one of its home node, if that has any.
  [[nodiscard]] std::uint64_t keeper_of(std::uint64_t part) const {
    const std::uint64_t neighbours = share_of(home_of(part), threads);
    if (neighbours == 0) return part % threads;
    return home_of(part) + (part / nodes % neighbours * nodes);
  }
};

}  // namespace bench
