#pragma once

#include <string>

#include "random.hpp"

namespace cost {

/// A list of orders in JSON, which is also YAML.
inline std::string orders_text(int count) {
  bench::random_stream random{1};
  std::string text = "[";
  for (int id = 0; id < count; ++id) {
    text += id == 0 ? "" : ",";
    text += R"({"id":)" + std::to_string(id);
    text += R"(,"customer":"customer-)" + std::to_string(random.next()) + '"';
    text += R"(,"paid":true,"tags":["priority","gift wrapped, with a card"],"items":[)";
    text += R"({"sku":"A-1001","price":19.99,"count":)" + std::to_string(random.below(9)) + "},";
    text += R"({"sku":"B-2002","price":5.25,"count":1}]})";
  }
  return text + "]";
}

}  // namespace cost
