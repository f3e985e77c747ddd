// Reads a list of orders with yaml-cpp, changes each, and writes them out again.
#include <yaml-cpp/yaml.h>

#include <cstdint>
#include <string>

#include "cost/workload.hpp"
#include "cost/workloads/orders.hpp"

namespace cost {
namespace {

class yaml_editor : public workload {
 public:
  std::uint64_t round() override {
    orders_.reset(YAML::Load(input_));
    for (YAML::Node order : orders_) {
      order.SetStyle(YAML::EmitterStyle::Block);
      order["note"] = "checked for " + order["customer"].as<std::string>();
    }
    orders_.SetStyle(YAML::EmitterStyle::Block);
    output_ = YAML::Dump(orders_);
    return output_.size();
  }

  [[nodiscard]] addresses blocks() const override {
    return {output_.data(), orders_[0]["customer"].Scalar().data()};
  }

 private:
  std::string input_ = orders_text(4);
  YAML::Node orders_;
  std::string output_;
};

}  // namespace

const factory linked_workload = factory_of<yaml_editor>();

}  // namespace cost
