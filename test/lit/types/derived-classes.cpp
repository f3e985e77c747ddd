// A numa<T,k> is built, assigned and taken apart as a T is.
// RUN: %run
#include <any>
#include <array>
#include <atomic>
#include <functional>
#include <show.hpp>
#include <string>
#include <tuple>

struct Row {
  std::size_t id;
  std::string name;
};
struct Metres {
  Metres(int given = 0) : value(given) {}
  int value;
};

struct Greedy {
  template <class... Args>
  explicit Greedy(Args&&... /*args*/) : count(sizeof...(Args)) {}
  int count;
};

int main() {
  numa<Row, 1> row = {1, "one"};
  row = {2, std::string(40, 'r')};
  show("assigned braces", row.name.data());  // CHECK: assigned braces: node 1
  row = {};
  const numa<Row, 2> designated{{.id = 3, .name = "three"}};
  std::printf("%zu %zu\n", row.id, designated.id);  // CHECK: 0 3

  numa<Metres, 1> length;
  length = 4;
  numa<std::atomic<int>, 1> counter;
  std::printf("%d %d\n", length.value, counter = 5);  // CHECK: 4 5

  const auto [first, second] = numa<std::tuple<int, char>, 1>(6, 'c');
  const auto [x, y] = numa<std::array<int, 2>, 1>{7, 8};
  std::printf("%d %c %d %d\n", first, second, x, y);  // CHECK: 6 c 7 8

  std::printf("%d %d\n", numa<Greedy, 1>('a').count, numa<Greedy, 1>(1, 2, 3).count);  // CHECK: 1 3

  // These accept anything, so could take a numa<> for their content.
  numa<std::any, 1> any = 9;
  numa<std::any, 1> same = any;
  numa<std::any, 2> other = any;
  other = same;
  std::printf("%d %d\n", std::any_cast<int>(same), std::any_cast<int>(other));  // CHECK: 9 9
}
