// SELECT key, MEDIAN(value) or COUNT(*) FROM records GROUP BY key, in a hash table that all share.
#include <algorithm>
#include <cstdint>
#include <mutex>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "harness/harness.hpp"
#include "workloads/relation.hpp"
#include "workloads/zipfian.hpp"

namespace bench {
namespace {

constexpr std::uint64_t cluster_width = 1024;
constexpr double zipfian_constant = 0.5;

struct options {
  std::string function = "median";
  std::string distribution = "moving-cluster";
  std::uint64_t records = 1'000'000;
  std::uint64_t groups = 10'000;
};

relation make_records(const options& chosen, const settings& config, team& threads) {
  const zipfian popularity(chosen.groups, zipfian_constant);
  const bool skewed = chosen.distribution == "zipfian";
  // Sequential keys are a cluster one key wide.
  const std::uint64_t width =
      chosen.distribution == "sequential" ? 1 : std::min(cluster_width, chosen.groups);
  return make_relation(config, threads, chosen.records, [&](std::uint64_t row, auto& random) {
    const auto cluster = static_cast<std::uint64_t>(static_cast<__uint128_t>(row) *
                                                    (chosen.groups - width + 1) / chosen.records);
    return tuple{skewed ? popularity.rank(random) : cluster + random.below(width), random.next()};
  });
}

struct group {
  std::vector<std::uint64_t> values;  // only for the median
  std::uint64_t result = 0;
};

struct shard {
  std::mutex lock;
  std::unordered_map<std::uint64_t, group> groups;

  void count(const tuple& record) { ++groups[record.key].result; }
  void collect(const tuple& record) { groups[record.key].values.push_back(record.value); }

  /// Of two middle values, the median is the higher.
  void find_medians() {
    for (auto& [key, each] : groups) {
      const auto middle = each.values.begin() + (std::ssize(each.values) / 2);
      std::ranges::nth_element(each.values, middle);
      each.result = *middle;
    }
  }

  void survey(census& blocks) const {
    for (const auto& entry : groups) {
      blocks.add_object(entry);
      blocks.add_elements(entry.second.values);
    }
  }
};

class aggregate : public workload {
 public:
  aggregate(const options& chosen, const settings& config, team& threads)
      : options_(chosen),
        holistic_(chosen.function == "median"),
        records_(make_records(chosen, config, threads)),
        shards_(config, threads, shard_count(config)) {}

  [[nodiscard]] description describe() const override {
    return {shards_.size(),
            options_.groups,
            {{"function", options_.function},
             {"distribution", options_.distribution},
             {"records", std::to_string(options_.records)}}};
  }

  void run(team& threads, double /*seconds*/) override {
    threads.each_part(shards_.size(), [this](worker& /*self*/, std::uint64_t index) {
      shards_[index].groups.clear();
    });
    threads.each([this](worker& self) {
      for (const tuple& record : records_[self.index].tuples) add(record);
      self.operations += records_[self.index].tuples.size();
    });
    if (!holistic_) return;
    threads.each_part(shards_.size(), [this](worker& /*self*/, std::uint64_t index) {
      shards_[index].find_medians();
    });
  }

  /// Against one thread that sorts instead of hashing.
  void check() const override {
    const std::vector<tuple> sorted = sorted_records();
    std::uint64_t groups = 0;
    for (auto first = sorted.begin(); first != sorted.end(); ++groups) {
      const auto end = std::ranges::upper_bound(first, sorted.end(), first->key, {}, &tuple::key);
      const std::uint64_t count = end - first;
      const auto& found = shards_[shard_of(first->key, shards_.size())].groups;
      expect(found.contains(first->key), "a group is missing");
      expect(found.at(first->key).result == (holistic_ ? first[(end - first) / 2].value : count),
             "a group has the wrong result");
      first = end;
    }
    for (std::uint64_t i = 0; i < shards_.size(); ++i) groups -= shards_[i].groups.size();
    expect(groups == 0, "there is a group too many");
  }

  void survey(census& blocks) const override {
    records_.survey(blocks);
    shards_.survey(blocks);
  }

 private:
  void add(const tuple& record) {
    shard& home = shards_[shard_of(record.key, shards_.size())];
    const std::lock_guard held(home.lock);
    if (holistic_) {
      home.collect(record);
    } else {
      home.count(record);
    }
  }

  [[nodiscard]] std::vector<tuple> sorted_records() const {
    std::vector<tuple> all;
    all.reserve(options_.records);
    for (std::uint64_t i = 0; i < records_.size(); ++i) {
      all.insert(all.end(), records_[i].tuples.begin(), records_[i].tuples.end());
    }
    std::ranges::sort(all, {}, [](const tuple& each) { return std::pair(each.key, each.value); });
    return all;
  }

  options options_;
  bool holistic_;
  relation records_;
  partitioned<shard> shards_;
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::options options;
  bench::command_line flags("aggregate", "The median or the count of each group of records.");
  flags.add_choice("--function", options.function, {"median", "count"},
                   "Holistic or distributive aggregation");
  flags.add_choice("--distribution", options.distribution,
                   {"sequential", "moving-cluster", "zipfian"}, "How keys follow each other");
  flags.add_count("--records", options.records, "Records, at 16 bytes");
  flags.add_count("-k,--keys", options.groups, "Groups");
  return bench::run_program<bench::aggregate>(flags, argc, argv, options);
}
