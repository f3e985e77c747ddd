// The STREAM triad, a[i] = b[i] + s * c[i], over arrays that all threads split.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numatype.hpp>
#include <string>
#include <vector>

#include "harness/errors.hpp"
#include "harness/harness.hpp"

namespace bench {
namespace {

struct options {
  std::uint64_t length = 4'194'304;
  std::string filled_by = "one";
};

using array = std::shared_ptr<double[]>;

/// Unlike a vector, it touches no page.
template <class Allocator>
array allocate(std::size_t length) {
  return {Allocator().allocate(length), [=](double* old) { Allocator().deallocate(old, length); }};
}

array allocate(const settings& config, std::size_t length) {
  if (config.data_config == "regular") return allocate<std::allocator<double>>(length);
  if (config.data_config == "numa")
    return allocate<NumaAllocator<double, numatype::striped>>(length);
  return allocate<NumaAllocator<double, numatype::interleaved>>(length);
}

struct slice {
  std::size_t begin, end;
  std::uint64_t thread;
};

/// Each node's part is split among its threads. One that has none goes to any.
std::vector<slice> slices_of(const settings& config, std::size_t length) {
  std::vector<slice> slices;
  for (int k = 0; k < numatype::node_count(); ++k) {
    std::vector<std::uint64_t> users;
    for (std::uint64_t thread = 0; thread < config.threads; ++thread) {
      if (config.home_of(thread) % numatype::node_count() == k) users.push_back(thread);
    }
    if (users.empty()) users.push_back(k % config.threads);
    const auto [begin, end] = numatype::stripe(length, k);
    for (std::size_t i = 0; i < users.size(); ++i) {
      slices.push_back({begin + ((end - begin) * i / users.size()),
                        begin + ((end - begin) * (i + 1) / users.size()), users[i]});
    }
  }
  return slices;
}

class triad : public workload {
 public:
  triad(const options& chosen, const settings& config, team& threads)
      : options_(chosen),
        config_(config),
        slices_(slices_of(config, chosen.length)),
        a_(allocate(config, chosen.length)),
        b_(allocate(config, chosen.length)),
        c_(allocate(config, chosen.length)) {
    threads.each([&](worker& self) {
      for (const slice& each : slices_) {
        if (self.index == (chosen.filled_by == "one" ? 0 : each.thread)) fill(each);
      }
    });
  }

  [[nodiscard]] description describe() const override {
    return {3, options_.length, {{"filled_by", options_.filled_by}}};
  }

  void run(team& threads, double /*seconds*/) override {
    const double scalar = ++scalar_;
    threads.each([&](worker& self) {
      for (const slice& each : slices_) {
        if (each.thread != self.index) continue;
        for (std::size_t i = each.begin; i < each.end; ++i) a_[i] = b_[i] + (scalar * c_[i]);
        self.operations += each.end - each.begin;
      }
    });
  }

  /// All the numbers are small and whole, so the arithmetic is exact.
  void check() const override {
    for (std::size_t i = 0; i < options_.length; ++i) {
      expect(a_[i] == b_at(i) + (scalar_ * c_at(i)), "an element is wrong");
    }
  }

  void survey(census& blocks) const override {
    for (const slice& each : slices_) {
      blocks.begin_structure(config_.home_of(each.thread));
      for (const double* elements : {a_.get(), b_.get(), c_.get()}) {
        blocks.add_block(elements + each.begin, (each.end - each.begin) * sizeof(double));
      }
    }
  }

 private:
  static double b_at(std::size_t i) { return static_cast<double>(i % 1000); }
  static double c_at(std::size_t i) { return static_cast<double>(1 + (i % 7)); }

  void fill(const slice& part) {
    for (std::size_t i = part.begin; i < part.end; ++i) {
      a_[i] = 0;
      b_[i] = b_at(i);
      c_[i] = c_at(i);
    }
  }

  options options_;
  settings config_;
  std::vector<slice> slices_;
  array a_, b_, c_;
  double scalar_ = 0;
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  bench::options options;
  bench::command_line flags("triad", "The STREAM triad, with each node working on its own part.");
  flags.add_count("-k,--keys", options.length, "Elements of each of the three arrays, at 8 bytes");
  flags.add_choice("--filled-by", options.filled_by, {"one", "all"},
                   "Whether one thread first writes the arrays, or each its own slice");
  return bench::run_program<bench::triad>(flags, argc, argv, options);
}
