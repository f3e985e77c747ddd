// RUN: %verify
#include <list>
#include <memory>
#include <numatype/numa.hpp>
#include <string>
#include <vector>

struct Table {
  std::string name;
  std::list<int> queue;
  std::vector<std::string> rows;
  std::unique_ptr<int> cell;
  int count;
};

std::string global;

void between_nodes(numa<Table, 0>& a, numa<Table, 0>& b, numa<Table, 1>& far) {
  a.name = std::move(b.name);
  a.name = far.name;
  a.count = std::move(far.count);
  a.name = std::move(far.name);  // expected-warning {{moving memory that is on node 1 into an object on node 0}}
  a.rows.push_back(std::move(far.name));     // expected-warning {{[numatype-moved-in-memory]}}
  a.cell.reset(far.cell.release());          // expected-warning {{moving memory}}
  a.name.swap(far.name);                     // expected-warning {{swapping memory}}
  std::swap(a.rows, far.rows);               // expected-warning {{swapping memory}}
  a.queue.splice(a.queue.end(), far.queue);  // expected-warning {{splicing memory}}
  a = std::move(far);                        // expected-warning {{copy it instead}}
  const numa<Table, 2> moved(std::move(b));  // expected-warning {{on node 0 into an object on node 2}}
}

void from_the_heap(numa<Table, 0>& a, numa<Table, 1>& b, std::string unknown, bool choice) {
  a.name = std::move(global);  // expected-warning {{that is on the ordinary heap}}
  a.name = std::move(unknown);
  a.name = std::string(40, 't');

  std::string adopted(40, 'a');
  a.name = std::move(adopted);

  std::string undecided(40, 'u');
  if (choice) {
    a.name = std::move(undecided);  // expected-warning {{on the ordinary heap}}
  } else {
    b.name = std::move(undecided);  // expected-warning {{on the ordinary heap}}
  }
}
