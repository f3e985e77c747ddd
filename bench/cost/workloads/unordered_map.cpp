// Open connections in a std::unordered_map: insertions, removals and searches in equal parts.
#include <cstdint>
#include <unordered_map>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

class connection_table : public workload {
 public:
  std::uint64_t round() override {
    std::uint64_t digest = 0;
    for (int i = 0; i < 1000; ++i) {
      bytes_sent_[connection()] += random_.below(1500);
      digest += bytes_sent_.erase(connection());
      const auto open = bytes_sent_.find(connection());
      if (open != bytes_sent_.end()) digest += open->second;
    }
    return digest;
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found;
    for (const auto& entry : bytes_sent_) found.push_back(&entry);
    return found;
  }

 private:
  std::uint64_t connection() { return bench::scramble(random_.below(4096)); }

  bench::random_stream random_{1};
  std::unordered_map<std::uint64_t, std::uint64_t> bytes_sent_;
};

}  // namespace

const factory linked_workload = factory_of<connection_table>();

}  // namespace cost
