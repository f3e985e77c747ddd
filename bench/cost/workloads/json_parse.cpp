// Parses a list of orders with nlohmann/json, and keeps the document.
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

#include "cost/workload.hpp"
#include "cost/workloads/orders.hpp"

namespace cost {
namespace {

class order_reader : public workload {
 public:
  std::uint64_t round() override {
    orders_ = nlohmann::json::parse(text_);
    std::uint64_t count = 0;
    for (const auto& order : orders_) count += order["items"][0]["count"].get<std::uint64_t>();
    return count;
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found;
    for (const auto& order : orders_) {
      found.push_back(&order["items"][1]["price"]);
      found.push_back(order["customer"].get_ref<const std::string&>().data());
    }
    return found;
  }

 private:
  std::string text_ = orders_text(40);
  nlohmann::json orders_;
};

}  // namespace

const factory linked_workload = factory_of<order_reader>();

}  // namespace cost
