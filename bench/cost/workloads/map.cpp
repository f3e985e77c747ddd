// An order book in a std::map: insertions, removals and searches in equal parts.
#include <cstdint>
#include <map>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

class order_book : public workload {
 public:
  std::uint64_t round() override {
    std::uint64_t digest = 0;
    for (int i = 0; i < 1000; ++i) {
      volume_at_[price()] += 1 + random_.below(100);
      digest += volume_at_.erase(price());
      const auto best = volume_at_.lower_bound(price());
      if (best != volume_at_.end()) digest += best->second;
    }
    return digest;
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found;
    for (const auto& level : volume_at_) found.push_back(&level);
    return found;
  }

 private:
  std::uint64_t price() { return random_.below(4096); }

  bench::random_stream random_{1};
  std::map<std::uint64_t, std::uint64_t> volume_at_;
};

}  // namespace

const factory linked_workload = factory_of<order_book>();

}  // namespace cost
