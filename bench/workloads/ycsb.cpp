// Hash tables, each under its own lock, driven by YCSB's mixes A to F.
#include <algorithm>
#include <array>
#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/partitioned.hpp"
#include "workloads/hash_table.hpp"
#include "workloads/mixes.hpp"
#include "workloads/zipfian.hpp"

namespace bench {
namespace {

constexpr double zipfian_constant = 0.99;
constexpr std::uint64_t longest_scan = 100;

struct options {
  std::uint64_t tables = 64;
  std::uint64_t buckets = 16'384;
  std::uint64_t keys = 524'288;
  std::string mixes = "A";
  std::string local_remote;
};

enum class operation { read, read_latest, scan, update, insert, read_modify_write };

struct mix {
  unsigned usual_percent;
  operation usual, other;
};

constexpr std::array<mix, 6> mixes_a_to_f{{
    {50, operation::read, operation::update},
    {95, operation::read, operation::update},
    {100, operation::read, operation::read},
    {95, operation::read_latest, operation::insert},
    {95, operation::scan, operation::insert},
    {50, operation::read, operation::read_modify_write},
}};

/// Its field follows from its key and version, so every read can be checked.
struct record {
  record(std::uint64_t key, std::uint64_t version) : version(version) { field.fill(key + version); }

  [[nodiscard]] bool is_sound(std::uint64_t key) const {
    return field == record(key, version).field;
  }

  std::uint64_t version;
  std::array<std::uint64_t, 12> field{};
};

/// Holds the keys from 0 up, so the latest is the highest.
struct locked_table {
  std::mutex lock;
  hash_table<record> records;

  record& at(std::uint64_t key) {
    record* found = records.find(key);
    expect(found != nullptr, "a key is missing");
    return *found;
  }

  void read(std::uint64_t key) { expect(at(key).is_sound(key), "a record is damaged"); }

  void scan(std::uint64_t key, std::uint64_t length) {
    for (const std::uint64_t end = std::min(key + length, records.size()); key < end; ++key) {
      read(key);
    }
  }

  void update(std::uint64_t key) {
    record& found = at(key);
    found = record(key, found.version + 1);
  }

  void insert() { records.insert(records.size(), record(records.size(), 0)); }

  void survey(census& blocks) const { records.survey(blocks); }
};

struct alignas(128) writes {
  std::uint64_t updates = 0;
  std::uint64_t inserts = 0;
};

class ycsb : public workload {
 public:
  ycsb(const options& chosen, const settings& config, team& threads)
      : options_(chosen),
        mixes_(parse_mixes(chosen.mixes, chosen.local_remote)),
        mix_of_thread_(deal_mixes(mixes_, config.threads)),
        writes_of_thread_(config.threads),
        popularity_(keys_a_table(), zipfian_constant),
        tables_(config, threads, one_for_each_node(chosen.tables, "-a", config),
                [this](locked_table& table, std::uint64_t /*index*/) { fill(table); }) {}

  [[nodiscard]] description describe() const override {
    return {tables_.size(),
            options_.keys,
            {{"buckets", std::to_string(options_.buckets)}, {"mix", to_string(mixes_)}}};
  }

  void run(team& threads, double seconds) override {
    threads.repeat_for(seconds, [this](worker& self) {
      const thread_mix& own = mix_of_thread_[self.index];
      const mix& shares = mixes_a_to_f.at(own.letter - 'A');
      perform(self.random.chance(shares.usual_percent) ? shares.usual : shares.other,
              tables_[tables_.pick(self, own.local_percent)], self);
      ++self.operations;
    });
  }

  void check() const override {
    writes done, found;
    for (const writes& each : writes_of_thread_) {
      done.updates += each.updates;
      done.inserts += each.inserts;
    }
    for (std::uint64_t index = 0; index < tables_.size(); ++index) {
      tables_[index].records.for_each([&](std::uint64_t key, const record& each) {
        expect(each.is_sound(key), "a record is damaged");
        found.updates += each.version;
        found.inserts += key >= keys_a_table() ? 1 : 0;
      });
    }
    expect(found.updates == done.updates, "updates were lost");
    expect(found.inserts == done.inserts, "insertions were lost");
  }

  void survey(census& blocks) const override { tables_.survey(blocks); }

 private:
  [[nodiscard]] std::uint64_t keys_a_table() const {
    return (options_.keys + options_.tables - 1) / options_.tables;
  }

  void fill(locked_table& table) const {
    table.records.reset(options_.buckets);
    while (table.records.size() < keys_a_table()) table.insert();
  }

  void perform(operation chosen, locked_table& table, worker& self) {
    const std::uint64_t key = chosen == operation::read_latest ? popularity_.rank(self.random)
                                                               : popularity_.scrambled(self.random);
    const std::lock_guard held(table.lock);
    switch (chosen) {
      case operation::read:
        return table.read(key);
      case operation::read_latest:
        return table.read(table.records.size() - 1 - key);
      case operation::scan:
        return table.scan(key, 1 + self.random.below(longest_scan));
      case operation::read_modify_write:
        table.read(key);
        [[fallthrough]];
      case operation::update:
        ++writes_of_thread_[self.index].updates;
        return table.update(key);
      case operation::insert:
        ++writes_of_thread_[self.index].inserts;
        return table.insert();
    }
  }

  options options_;
  std::vector<thread_mix> mixes_;
  std::vector<thread_mix> mix_of_thread_;
  std::vector<writes> writes_of_thread_;
  zipfian popularity_;
  partitioned<locked_table> tables_;
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::options options;
  bench::command_line flags("ycsb", "Hash tables under YCSB's mixes.");
  flags.add_duration_alias("-u");
  flags.add_count("-a,--tables", options.tables, "Tables in all");
  flags.add_count("-b,--buckets", options.buckets, "Buckets of each table");
  flags.add_count("-k,--keys", options.keys, "Keys in all, at the start");
  flags.add_text("-w,--w,--workload", options.mixes,
                 "A mix from A to F, or several as MIX-LOCAL-REMOTE-THREADS in percent: "
                 "A-50-50-50,D-100-0-50");
  flags.add_text("--l", options.local_remote,
                 "Percentages of local and remote operations, for one mix (default: 80-20)");
  return bench::run_program<bench::ycsb>(flags, argc, argv, options);
}
