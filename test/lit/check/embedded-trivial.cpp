// RUN: %verify
#include <map>
#include <numatype/numa.hpp>
#include <optional>
#include <vector>

struct List {
  int* head;
};
struct Owning {
  int* head;
  ~Owning();
};
struct Point {
  int x, y;
};

struct Holder {
  numa<List, 1> list;      // expected-warning {{give 'List' a destructor, or allocate it with new [numatype-embedded-trivial]}}
  numa<List, 2> lists[2];  // expected-warning {{may not be on node 2}}
  numa<List, 1>* pointer;
  std::vector<numa<List, 1>> in_window;
  numa<Owning, 1> owning;
  numa<Point, 1> point;
  numa<int*, 1> slot;
};

void variables() {
  numa<List, 1> tracked{};
  std::optional<numa<List, 1>> maybe;  // expected-warning {{embedded}}
  std::map<int, numa<List, 1>> by_id;  // expected-warning {{embedded}}
}
