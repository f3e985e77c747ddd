// Search trees, each under its own lock: 80% local lookups, 20% moves of a key to another node.
#include <cstdint>
#include <mutex>
#include <vector>

#include "harness/harness.hpp"
#include "harness/partitioned.hpp"
#include "workloads/search_tree.hpp"
#include "workloads/shuffled.hpp"

namespace bench {
namespace {

constexpr unsigned lookup_percent = 80;

struct options {
  std::uint64_t trees = 256;
  std::uint64_t key_space = 4096;
};

struct locked_tree {
  std::mutex lock;
  search_tree keys;
  std::uint64_t lookups_found = 0;  // keeps the lookups from being optimised away

  void survey(census& blocks) const {
    keys.for_each([&](const search_tree::node& node) { blocks.add_object(node); });
  }
};

class bst : public workload {
 public:
  bst(const options& chosen, const settings& config, team& threads)
      : key_space_(chosen.key_space),
        trees_(config, threads, one_for_each_node(chosen.trees, "-n", config),
               [&](locked_tree& tree, std::uint64_t index) { fill(tree, {config.seed, index}); }),
        first_copies_(copies_of_each_key()) {}

  [[nodiscard]] description describe() const override { return {trees_.size(), key_space_}; }

  void run(team& threads, double seconds) override {
    threads.repeat_for(seconds, [this](worker& self) {
      const std::uint64_t key = self.random.below(key_space_);
      locked_tree& local = trees_[trees_.pick_local(self)];
      if (self.random.chance(lookup_percent)) {
        look_up(key, local);
      } else {
        transfer(key, local, trees_[trees_.pick_remote(self)]);
      }
      ++self.operations;
    });
  }

  void check() const override {
    expect(copies_of_each_key() == first_copies_, "transactions have lost or invented keys");
  }

  void survey(census& blocks) const override { trees_.survey(blocks); }

 private:
  /// With a random half of the key space.
  void fill(locked_tree& tree, random_stream random) const {
    const std::vector<std::uint64_t> keys = shuffled(key_space_, random);
    for (std::uint64_t i = 0; i < key_space_; i += 2) tree.keys.insert(keys[i]);
  }

  static void look_up(std::uint64_t key, locked_tree& tree) {
    const std::lock_guard held(tree.lock);
    tree.lookups_found += tree.keys.contains(key) ? 1 : 0;
  }

  static void transfer(std::uint64_t key, locked_tree& from, locked_tree& to) {
    if (&from == &to) return;
    const std::scoped_lock held(from.lock, to.lock);
    if (!to.keys.contains(key) && from.keys.remove(key)) to.keys.insert(key);
  }

  [[nodiscard]] std::vector<std::uint64_t> copies_of_each_key() const {
    std::vector<std::uint64_t> copies(key_space_);
    for (std::uint64_t index = 0; index < trees_.size(); ++index) {
      std::uint64_t least = 0;
      trees_[index].keys.for_each([&](const search_tree::node& node) {
        expect(node.key >= least && node.key < key_space_, "a tree is out of order");
        least = node.key + 1;
        ++copies[node.key];
      });
    }
    return copies;
  }

  std::uint64_t key_space_;
  partitioned<locked_tree> trees_;
  std::vector<std::uint64_t> first_copies_;
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::options options;
  bench::command_line flags("bst", "Search trees: 80% local lookups, 20% moves to another node.");
  flags.add_count("-n,--trees,--num_DS", options.trees, "Trees in all");
  flags.add_count("-k,--keys,--keyspace", options.key_space,
                  "The key space; each tree starts with half");
  return bench::run_program<bench::bst>(flags, argc, argv, options);
}
