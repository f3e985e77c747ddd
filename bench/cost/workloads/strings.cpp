// Formats request lines, keeps the latest, and takes them apart again.
#include <cstdint>
#include <string>
#include <vector>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

class request_log : public workload {
 public:
  std::uint64_t round() override {
    std::uint64_t digest = 0;
    for (int i = 0; i < 400; ++i) {
      std::string& line = lines_[random_.below(lines_.size())];
      line = "GET /customers/" + std::to_string(random_.below(1'000'000)) + "/orders";
      if (random_.chance(50)) line.append("?page=").append(std::to_string(random_.below(100)));
      line += " HTTP/1.1";
      last_path_ = path_of(line);
      digest += last_path_.size();
    }
    return digest;
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found{last_path_.data()};
    for (const std::string& line : lines_) found.push_back(line.data());
    return found;
  }

 private:
  static std::string path_of(const std::string& line) {
    const auto start = line.find(' ') + 1;
    return line.substr(start, line.find_first_of("? ", start) - start);
  }

  bench::random_stream random_{1};
  std::vector<std::string> lines_{512};
  std::string last_path_;
};

}  // namespace

const factory linked_workload = factory_of<request_log>();

}  // namespace cost
