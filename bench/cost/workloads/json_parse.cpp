// Parses a list of orders with nlohmann/json, and keeps the document.
#include <cstdint>
#include <nlohmann/json.hpp>
#include <string>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

std::string orders_text() {
  bench::random_stream random{1};
  std::string text = "[";
  for (int id = 0; id < 40; ++id) {
    text += id == 0 ? "" : ",";
    text += R"({"id":)" + std::to_string(id);
    text += R"(,"customer":"customer-)" + std::to_string(random.next()) + '"';
    text += R"(,"paid":true,"tags":["priority","gift wrapped, with a card"],"items":[)";
    text += R"({"sku":"A-1001","price":19.99,"count":)" + std::to_string(random.below(9)) + "},";
    text += R"({"sku":"B-2002","price":5.25,"count":1}]})";
  }
  return text + "]";
}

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
  std::string text_ = orders_text();
  nlohmann::json orders_;
};

}  // namespace

const factory linked_workload = factory_of<order_reader>();

}  // namespace cost
