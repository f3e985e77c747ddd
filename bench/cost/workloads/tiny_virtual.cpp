// The worst case: a method that does nothing but make one virtual call, which does next to nothing.
#include <cstdint>
#include <memory>

#include "cost/workload.hpp"
#include "cost/workloads/statistic.hpp"

namespace cost {
namespace {

class total : public statistic {
 public:
  void record(std::uint64_t sample) override { sum_ += sample; }
  [[nodiscard]] std::uint64_t value() const override { return sum_; }

 private:
  std::uint64_t sum_ = 0;
};

class meter {
 public:
  // Out of line, as it would be in a unit of its own, so that its guard cannot leave the loop.
  [[gnu::noinline]] void add(std::uint64_t sample) { statistic_->record(sample); }

  [[nodiscard]] const statistic& reading() const { return *statistic_; }

 private:
  std::unique_ptr<statistic> statistic_ = std::make_unique<total>();
};

class metered_loop : public workload {
 public:
  std::uint64_t round() override {
    for (std::uint64_t sample = 0; sample < 20'000; ++sample) meter_.add(sample);
    return meter_.reading().value();
  }

  [[nodiscard]] addresses blocks() const override { return {&meter_.reading()}; }

 private:
  meter meter_;
};

}  // namespace

const factory linked_workload = factory_of<metered_loop>();

}  // namespace cost
