// Compiles a std::regex, searches log lines with it, and keeps what it captures.
#include <cstdint>
#include <regex>
#include <string>
#include <vector>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

class log_scanner : public workload {
 public:
  std::uint64_t round() override {
    pattern_.assign(R"(user=([a-z.]+\d*@[a-z.]+) status=(\d+))");
    users_.clear();
    std::uint64_t digest = 0;
    for (int i = 0; i < 50; ++i) {
      const std::string line = next_line();
      std::smatch match;
      if (!std::regex_search(line, match, pattern_)) continue;
      users_.push_back(match.str(1));
      digest += std::stoul(match.str(2));
    }
    return digest;
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found;
    for (const std::string& user : users_) found.push_back(user.data());
    return found;
  }

 private:
  std::string next_line() {
    if (random_.chance(25)) return "12:00:00 info health check passed";
    return "12:00:00 info login user=some.one" + std::to_string(random_.below(1000)) +
           "@example.org status=" + std::to_string(200 + random_.below(300));
  }

  bench::random_stream random_{1};
  std::regex pattern_;
  std::vector<std::string> users_;
};

}  // namespace

const factory linked_workload = factory_of<log_scanner>();

}  // namespace cost
