// Builds a list of orders with nlohmann/json, and writes it as text.
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

class order_writer : public workload {
 public:
  std::uint64_t round() override {
    orders_ = nlohmann::json::array();
    for (int id = 0; id < 40; ++id) add_order(id);
    text_ = orders_.dump();
    return text_.size();
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found{text_.data()};
    for (const auto& order : orders_) {
      found.push_back(&order["items"][1]["price"]);
      found.push_back(order["customer"].get_ref<const std::string&>().data());
    }
    return found;
  }

 private:
  void add_order(int id) {
    nlohmann::json order;
    order["id"] = id;
    order["customer"] = "customer-" + std::to_string(random_.next());
    order["paid"] = random_.chance(80);
    order["tags"] = {"priority", "gift wrapped, with a card"};
    order["items"].push_back({{"sku", "A-1001"}, {"price", 19.99}, {"count", random_.below(9)}});
    order["items"].push_back({{"sku", "B-2002"}, {"price", 5.25}, {"count", 1}});
    orders_.push_back(std::move(order));
  }

  bench::random_stream random_{1};
  nlohmann::json orders_;
  std::string text_;
};

}  // namespace

const factory linked_workload = factory_of<order_writer>();

}  // namespace cost
