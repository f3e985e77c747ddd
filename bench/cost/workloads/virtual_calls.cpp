// Feeds samples to statistics through a virtual method. Only one kind of statistic allocates.
#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
#include <numeric>
#include <vector>

#include "cost/workload.hpp"
#include "cost/workloads/statistic.hpp"
#include "random.hpp"

namespace cost {
namespace {

class maximum : public statistic {
 public:
  void record(std::uint64_t sample) override { highest_ = std::max(highest_, sample); }
  [[nodiscard]] std::uint64_t value() const override { return highest_; }

 private:
  std::uint64_t highest_ = 0;
};

class commonest_magnitude : public statistic {
 public:
  void record(std::uint64_t sample) override { ++counts_.at(std::bit_width(sample)); }
  [[nodiscard]] std::uint64_t value() const override {
    return std::ranges::max_element(counts_) - counts_.begin();
  }

 private:
  std::array<std::uint64_t, 65> counts_{};
};

class recent_sum : public statistic {
 public:
  void record(std::uint64_t sample) override { samples_.push_back(sample); }
  [[nodiscard]] std::uint64_t value() const override {
    return std::accumulate(samples_.begin(), samples_.end(), std::uint64_t{0});
  }

 private:
  std::vector<std::uint64_t> samples_;
};

class monitor : public workload {
 public:
  std::uint64_t round() override {
    start_period();
    for (int i = 0; i < 200; ++i) {
      const std::uint64_t sample = random_.below(100'000);
      for (const auto& each : statistics_) each->record(sample);
    }
    std::uint64_t digest = 0;
    for (const auto& each : statistics_) digest += each->value();
    return digest;
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found;
    for (const auto& each : statistics_) found.push_back(each.get());
    return found;
  }

 private:
  void start_period() {
    statistics_.clear();
    for (int i = 0; i < 16; ++i) {
      statistics_.push_back(std::make_unique<maximum>());
      statistics_.push_back(std::make_unique<commonest_magnitude>());
      statistics_.push_back(std::make_unique<recent_sum>());
    }
  }

  bench::random_stream random_{1};
  std::vector<std::unique_ptr<statistic>> statistics_;
};

}  // namespace

const factory linked_workload = factory_of<monitor>();

}  // namespace cost
