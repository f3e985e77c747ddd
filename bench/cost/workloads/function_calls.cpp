// An event loop: queues std::function callbacks, some too big to be held inline, and runs them.
#include <array>
#include <cstdint>
#include <functional>
#include <utility>
#include <vector>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

class event_loop : public workload {
 public:
  std::uint64_t round() override {
    for (const auto& callback : queue_) callback();
    queue_.clear();
    for (int i = 0; i < 2000; ++i) post_event();
    return balances_.front();
  }

  [[nodiscard]] addresses blocks() const override { return {queue_.data()}; }

 private:
  void post_event() {
    const std::uint64_t account = random_.below(balances_.size());
    if (random_.chance(50)) {
      post([this, account] { ++balances_.at(account); });
      return;
    }
    const std::uint64_t payee = random_.below(balances_.size());
    const std::uint64_t amount = random_.below(1000);
    post([this, account, payee, amount] {
      balances_.at(account) -= amount;
      balances_.at(payee) += amount;
    });
  }

  void post(std::function<void()> callback) { queue_.push_back(std::move(callback)); }

  bench::random_stream random_{1};
  std::array<std::uint64_t, 64> balances_{};
  std::vector<std::function<void()>> queue_;
};

}  // namespace

const factory linked_workload = factory_of<event_loop>();

}  // namespace cost
