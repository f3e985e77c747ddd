// Joins a table with one 16 times its size, each row of which refers to a random row of the first.
#include <absl/container/btree_map.h>

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "harness/harness.hpp"
#include "workloads/relation.hpp"

namespace bench {
namespace {

constexpr std::uint64_t size_ratio = 16;

struct options {
  std::string method = "hash";
  std::uint64_t keys = 131'072;
};

/// Built anew by every query.
struct hash_shard {
  static constexpr bool is_prebuilt = false;
  std::unordered_map<std::uint64_t, std::uint64_t> rows;
};

/// Built once, before the timed part.
struct index_shard {
  static constexpr bool is_prebuilt = true;
  absl::btree_map<std::uint64_t, std::uint64_t> rows;
};

template <class Shard>
struct locked : Shard {
  std::mutex lock;

  void survey(census& blocks) const {
    for (const auto& entry : this->rows) blocks.add_object(entry);
  }
};

/// So that the right result is known without any join.
std::uint64_t value_of_key(std::uint64_t key) { return scramble(key + 1); }

tuple small_row(std::uint64_t row) { return {scramble(row), value_of_key(scramble(row))}; }

/// What a pair of joined rows adds to the digest of the result.
std::uint64_t digest_of(std::uint64_t small_value, std::uint64_t large_value) {
  return scramble(small_value ^ large_value);
}

template <class Shard>
class join : public workload {
 public:
  join(const options& chosen, const settings& config, team& threads)
      : options_(chosen),
        small_(make_relation(config, threads, chosen.keys,
                             [](std::uint64_t row, auto& /*random*/) { return small_row(row); })),
        large_(make_relation(config, threads, size_ratio * chosen.keys,
                             [&](std::uint64_t /*row*/, auto& random) {
                               return tuple{small_row(random.below(chosen.keys)).key,
                                            random.next()};
                             })),
        shards_(config, threads, shard_count(config)) {
    if (Shard::is_prebuilt) build(threads);
  }

  [[nodiscard]] description describe() const override {
    return {shards_.size(), options_.keys, {{"method", options_.method}}};
  }

  void run(team& threads, double /*seconds*/) override {
    if (!Shard::is_prebuilt) build(threads);
    digest_ = 0;
    threads.each([this](worker& self) {
      digest_ += probe(large_[self.index]);
      self.operations += large_[self.index].tuples.size();
    });
  }

  void check() const override {
    std::uint64_t expected = 0;
    for (std::uint64_t i = 0; i < large_.size(); ++i) {
      for (const tuple& row : large_[i].tuples) {
        expected += digest_of(value_of_key(row.key), row.value);
      }
    }
    expect(digest_ == expected, "the joined rows differ");
  }

  void survey(census& blocks) const override {
    small_.survey(blocks);
    large_.survey(blocks);
    shards_.survey(blocks);
  }

 private:
  void build(team& threads) {
    threads.each_part(shards_.size(), [this](worker& /*self*/, std::uint64_t index) {
      shards_[index].rows.clear();
    });
    threads.each([this](worker& self) {
      for (const tuple& row : small_[self.index].tuples) {
        auto& shard = shards_[shard_of(row.key, shards_.size())];
        const std::lock_guard held(shard.lock);
        shard.rows.emplace(row.key, row.value);
      }
    });
  }

  [[nodiscard]] std::uint64_t probe(const chunk& part) const {
    std::uint64_t digest = 0;
    for (const tuple& row : part.tuples) {
      const auto& rows = shards_[shard_of(row.key, shards_.size())].rows;
      const auto match = rows.find(row.key);
      if (match != rows.end()) digest += digest_of(match->second, row.value);
    }
    return digest;
  }

  options options_;
  relation small_;
  relation large_;
  partitioned<locked<Shard>> shards_;
  std::atomic<std::uint64_t> digest_ = 0;
};

std::unique_ptr<workload> make_join(const options& chosen, const settings& config, team& threads) {
  if (chosen.method == "hash") return std::make_unique<join<hash_shard>>(chosen, config, threads);
  return std::make_unique<join<index_shard>>(chosen, config, threads);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::options options;
  bench::command_line flags("join", "Joins two tables whose sizes are as 1 to 16.");
  flags.add_choice("--method", options.method, {"hash", "index"},
                   "A hash join, or an index nested-loop join on Abseil's btree_map");
  flags.add_count("-k,--keys", options.keys, "Rows of the smaller table");
  return bench::run_program(flags, argc, argv, [&](const auto& config, auto& threads) {
    return bench::make_join(options, config, threads);
  });
}
