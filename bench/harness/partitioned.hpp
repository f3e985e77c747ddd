#pragma once

#include <cstdint>
#include <memory>
#include <numatype.hpp>
#include <string>
#include <utility>
#include <vector>

#include "harness/census.hpp"
#include "harness/errors.hpp"
#include "harness/settings.hpp"
#include "harness/team.hpp"

namespace bench {

/// Structures that are dealt out to the logical nodes in turn. How they are made here is the only
/// difference between the values of --DS_config.
///
/// A Part has `void survey(census&) const`, which lists the blocks that it owns.
template <class Part>
class partitioned {
 public:
  /// Has each part's keeper construct it, and then call `fill(part, index)`.
  template <class Fill>
  partitioned(const settings& config, team& threads, std::uint64_t count, Fill fill)
      : config_(config), parts_(count) {
    threads.each_part(count, [&](worker& /*self*/, std::uint64_t index) {
      parts_[index] = make(config_.home_of(index));
      fill(*parts_[index], index);
    });
  }

  partitioned(const settings& config, team& threads, std::uint64_t count)
      : partitioned(config, threads, count, [](Part& /*part*/, std::uint64_t /*index*/) {}) {}

  [[nodiscard]] std::uint64_t size() const { return parts_.size(); }
  Part& operator[](std::uint64_t index) { return *parts_[index]; }
  const Part& operator[](std::uint64_t index) const { return *parts_[index]; }

  /// The index of a random part on the worker's own node.
  std::uint64_t pick_local(worker& self) const { return pick_on(self.node, self.random); }

  /// The index of a random part on another node, if there is another.
  std::uint64_t pick_remote(worker& self) const {
    const std::uint64_t node = self.node + 1 + self.random.below(config_.nodes - 1);
    return pick_on(config_.home_of(node), self.random);
  }

  std::uint64_t pick(worker& self, unsigned local_percent) const {
    return self.random.chance(local_percent) ? pick_local(self) : pick_remote(self);
  }

  void survey(census& blocks) const {
    for (std::uint64_t index = 0; index < size(); ++index) {
      blocks.begin_structure(config_.home_of(index));
      blocks.add_object(*parts_[index]);
      parts_[index]->survey(blocks);
    }
  }

 private:
  [[nodiscard]] std::unique_ptr<Part> make(int home) const {
    if (config_.data_config == "regular") return std::make_unique<Part>();
    return numatype::make_on<Part>(config_.data_config == "numa" ? home : numatype::interleaved);
  }

  std::uint64_t pick_on(int node, random_stream& random) const {
    return node + (random.below(config_.share_of(node, size())) * config_.nodes);
  }

  settings config_;
  std::vector<std::unique_ptr<Part>> parts_;
};

/// Returns the value of `flag`, if that many parts give each node one.
inline std::uint64_t one_for_each_node(std::uint64_t count, const std::string& flag,
                                       const settings& config) {
  if (count >= config.nodes) return count;
  throw usage_error(flag + ": " + std::to_string(count) + " is too few to give each of " +
                    std::to_string(config.nodes) + " nodes one");
}

}  // namespace bench
