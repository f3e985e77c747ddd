// Boost: containers with their own allocator traits.
#include <boost/circular_buffer.hpp>
#include <boost/container/flat_map.hpp>
#include <boost/container/stable_vector.hpp>
#include <boost/unordered_map.hpp>
#include <memory>
#include <string>

#include "../support/expect.hpp"

struct Journal {
  boost::circular_buffer<std::string> recent{8};
  boost::container::flat_map<int, std::string> sorted;
  boost::container::stable_vector<std::string> all;
  boost::unordered_map<int, std::string> by_id;

  void add(int id, const std::string& line) {
    recent.push_back(line);
    sorted.emplace(id, line);
    all.push_back(line);
    by_id[id] = line;
  }
};

static void check_line(const std::string& line, const char* what) {
  expect_on(&line, 3, what);
  expect_on(line.data(), 3, what);
}

int main() {
  const auto journal = std::make_unique<numa<Journal, 3>>();
  const std::string line(40, 'l');
  for (int id = 0; id < 100; ++id) journal->add(id, line);

  expect(journal->recent.size() == 8 && journal->all.size() == 100, "sizes");
  for (const auto& each : journal->recent) check_line(each, "circular_buffer");
  for (const auto& each : journal->sorted) check_line(each.second, "flat_map");
  for (const auto& each : journal->all) check_line(each, "stable_vector");
  for (const auto& each : journal->by_id) check_line(each.second, "unordered_map");
  return finish();
}
