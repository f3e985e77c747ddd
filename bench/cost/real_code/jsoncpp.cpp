// Reads a list of orders with JsonCpp, changes each, and writes them out again.
#include <json/json.h>

#include <cstdint>
#include <memory>
#include <string>

#include "cost/placement.hpp"
#include "cost/workload.hpp"
#include "cost/workloads/orders.hpp"

namespace cost {
namespace {

class json_editor : public workload {
 public:
  std::uint64_t round() override {
    require(reader_->parse(input_.data(), input_.data() + input_.size(), &orders_, nullptr),
            "cannot parse the orders");
    for (Json::Value& order : orders_) {
      order["note"] = "checked for " + order["customer"].asString();
    }
    output_ = Json::writeString(style_, orders_);
    return output_.size();
  }

  [[nodiscard]] addresses blocks() const override {
    return {output_.data(), orders_[0]["customer"].asCString()};
  }

 private:
  std::string input_ = orders_text(20);
  std::unique_ptr<Json::CharReader> reader_{Json::CharReaderBuilder().newCharReader()};
  Json::StreamWriterBuilder style_;
  Json::Value orders_;
  std::string output_;
};

}  // namespace

const factory linked_workload = factory_of<json_editor>();

}  // namespace cost
