// Every thread looks up random keys in one table, which is seldom updated.
#include <atomic>
#include <cstdint>
#include <memory>
#include <numatype.hpp>
#include <string>
#include <unordered_map>

#include "harness/errors.hpp"
#include "harness/harness.hpp"

namespace bench {
namespace {

constexpr std::uint64_t lookups_a_snapshot = 64;

struct options {
  std::uint64_t keys = 131'072;
  std::uint64_t update_every = 10'000'000;
};

/// Each value is its key plus the version, so that a lookup can tell half an update.
struct table {
  explicit table(std::uint64_t keys) {
    for (std::uint64_t key = 0; key < keys; ++key) values[scramble(key)] = key;
  }

  void advance() {
    ++version;
    for (auto& entry : values) ++entry.second;
  }

  void survey(census& blocks) const {
    blocks.add_object(*this);
    for (const auto& entry : values) blocks.add_object(entry);
  }

  std::uint64_t version = 0;
  std::unordered_map<std::uint64_t, std::uint64_t> values;
};

/// What a program does without replicated<T>: one copy, which an update replaces.
class single_copy {
 public:
  single_copy(std::uint64_t keys, int k) : k_(k), current_(numatype::make_on<table>(k, keys)) {}

  [[nodiscard]] std::shared_ptr<const table> snapshot() const { return current_; }
  [[nodiscard]] const table& on(int /*k*/) const { return *snapshot(); }

  template <class Change>
  void update(Change change) {
    auto draft = numatype::make_on<table>(k_, *snapshot());
    change(*draft);
    current_ = std::move(draft);
  }

 private:
  int k_;
  std::atomic<std::shared_ptr<const table>> current_;
};

template <class Shared>
class lookup : public workload {
 public:
  template <class... Args>
  lookup(const options& chosen, const settings& config, team& threads, Args... args)
      : options_(chosen), nodes_(config.nodes) {
    threads.each_part(1, [&](worker& /*self*/, std::uint64_t /*part*/) {
      shared_ = std::make_unique<Shared>(chosen.keys, args...);
    });
  }

  [[nodiscard]] description describe() const override {
    return {1, options_.keys, {{"update_every", std::to_string(options_.update_every)}}};
  }

  void run(team& threads, double seconds) override {
    threads.repeat_for(seconds, [&](worker& self) {
      look_up(*shared_->snapshot(), self);
      if (self.index != 0 || self.operations / options_.update_every <= updates_) return;
      shared_->update([](table& draft) { draft.advance(); });
      ++updates_;
    });
  }

  void check() const override {
    for (int k = 0; k < static_cast<int>(nodes_); ++k) {
      expect(shared_->on(k).version == updates_, "a node has missed an update");
    }
  }

  /// A node's structure is the copy that its threads read.
  void survey(census& blocks) const override {
    for (int k = 0; k < static_cast<int>(nodes_); ++k) {
      blocks.begin_structure(k);
      shared_->on(k).survey(blocks);
    }
  }

 private:
  void look_up(const table& current, worker& self) const {
    for (std::uint64_t i = 0; i < lookups_a_snapshot; ++i) {
      const std::uint64_t key = self.random.below(options_.keys);
      expect(current.values.at(scramble(key)) == key + current.version, "a lookup was wrong");
    }
    self.operations += lookups_a_snapshot;
  }

  options options_;
  std::uint64_t nodes_;
  std::unique_ptr<Shared> shared_;
  alignas(128) std::uint64_t updates_ = 0;
};

std::unique_ptr<workload> make(const options& chosen, const settings& config, team& threads) {
  if (config.data_config == "numa") {
    return std::make_unique<lookup<numatype::replicated<table>>>(chosen, config, threads);
  }
  const int k = config.data_config == "regular" ? numatype::ordinary : numatype::interleaved;
  return std::make_unique<lookup<single_copy>>(chosen, config, threads, k);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::options options;
  bench::command_line flags("lookup", "Lookups from every node in a table that seldom changes.");
  flags.add_count("-k,--keys", options.keys, "Entries of the table");
  flags.add_count("--update-every", options.update_every,
                  "Lookups that the first thread makes between its updates");
  return bench::run_program(flags, argc, argv,
                            [&](const bench::settings& config, bench::team& threads) {
                              return bench::make(options, config, threads);
                            });
}
