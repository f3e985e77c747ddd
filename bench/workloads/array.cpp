// Dependent random reads: each element of an array says which one to read next.
#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include "harness/harness.hpp"
#include "harness/partitioned.hpp"
#include "workloads/mixes.hpp"
#include "workloads/shuffled.hpp"

namespace bench {
namespace {

constexpr std::uint64_t reads_a_visit = 32;

struct options {
  std::uint64_t arrays = 32;
  std::uint64_t length = 262'144;
  std::string locking = "lock-free";
  std::string local_remote = "100-0";
};

/// One cycle through all of its elements.
struct ring {
  std::mutex lock;
  std::vector<std::uint64_t> next;

  void link(const std::vector<std::uint64_t>& order) {
    next.resize(order.size());
    for (std::uint64_t i = 0; i < order.size(); ++i) next[order[i]] = order[(i + 1) % order.size()];
  }

  void survey(census& blocks) const { blocks.add_elements(next); }
};

/// Where one thread has got to in one array.
struct alignas(64) cursor {
  std::uint64_t position;
  std::uint64_t steps;  // from the start of the cycle
};

class array : public workload {
 public:
  array(const options& chosen, const settings& config, team& threads)
      : options_(chosen),
        seed_(config.seed),
        local_percent_(parse_local_share(chosen.local_remote)),
        cursors_(config.threads, std::vector<cursor>(chosen.arrays)),
        rings_(config, threads, one_for_each_node(chosen.arrays, "-n", config),
               [this](ring& part, std::uint64_t index) { fill(part, index); }) {}

  [[nodiscard]] description describe() const override {
    return {options_.arrays,
            options_.length,
            {{"locking", options_.locking}, {"local_percent", std::to_string(local_percent_)}}};
  }

  void run(team& threads, double seconds) override {
    const bool locked = options_.locking == "locked";
    threads.repeat_for(seconds, [&](worker& self) {
      const std::uint64_t index = rings_.pick(self, local_percent_);
      ring& part = rings_[index];
      cursor& at = cursors_[self.index][index];
      for (std::uint64_t i = 0; i < reads_a_visit; ++i) {
        const auto held = locked ? std::unique_lock(part.lock) : std::unique_lock<std::mutex>();
        at.position = part.next[at.position];
      }
      at.steps += reads_a_visit;
      self.operations += reads_a_visit;
    });
  }

  void check() const override {
    for (std::uint64_t index = 0; index < options_.arrays; ++index) {
      const std::vector<std::uint64_t> order = order_of(index);
      for (const auto& of_thread : cursors_) {
        const cursor& at = of_thread[index];
        expect(at.position == order[at.steps % order.size()], "a thread has left the cycle");
      }
    }
  }

  void survey(census& blocks) const override { rings_.survey(blocks); }

 private:
  [[nodiscard]] std::vector<std::uint64_t> order_of(std::uint64_t index) const {
    return shuffled(options_.length, {seed_, index});
  }

  /// Threads start far apart, so that none warms the cache for another.
  void fill(ring& part, std::uint64_t index) {
    const std::vector<std::uint64_t> order = order_of(index);
    part.link(order);
    for (std::uint64_t thread = 0; thread < cursors_.size(); ++thread) {
      const std::uint64_t steps = order.size() * thread / cursors_.size();
      cursors_[thread][index] = {order[steps], steps};
    }
  }

  options options_;
  std::uint64_t seed_;
  unsigned local_percent_;
  std::vector<std::vector<cursor>> cursors_;  // by thread, then by array
  partitioned<ring> rings_;
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::options options;
  bench::command_line flags("array", "Dependent random reads over each node's arrays.");
  flags.add_count("-n,--arrays,--num_arrays", options.arrays, "Arrays in all");
  flags.add_duration_alias("-u");
  flags.add_count("-k,-s,--keys,--array_size", options.length,
                  "Elements of each array, at 8 bytes");
  flags.add_choice("--locking", options.locking, {"locked", "lock-free"},
                   "Whether each read takes the array's lock");
  flags.add_text("--l", options.local_remote, "Percentages of local and remote reads");
  return bench::run_program<bench::array>(flags, argc, argv, options);
}
