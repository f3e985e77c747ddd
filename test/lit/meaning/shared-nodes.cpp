// Instantiations share their non-dependent statements, and calls share default arguments.
// RUN: %run
#include <show.hpp>
#include <string>

struct Log {
  std::string last;
  int* cell;
  void add(std::string line = std::string(40, 'd')) { last = std::move(line); }
};

Log* shared = new numa<Log, 3>();
int lookups = 0;
Log* look_up() { return ++lookups, shared; }

template <class Padding>
struct Writer {
  Padding padding;
  int* cell = new int();
  void write() {
    shared->cell = new int();
    look_up()->add();
  }
};

int main() {
  auto* small = new numa<Writer<char>, 1>();
  auto* large = new numa<Writer<long[9]>, 2>();
  show("small", small->cell);  // CHECK: small: node 1
  show("large", large->cell);  // CHECK: large: node 2
  small->write();
  large->write();
  show("store", shared->cell);            // CHECK: store: node 3
  show("argument", shared->last.data());  // CHECK: argument: node 3
  std::printf("%d lookups\n", lookups);   // CHECK: 2 lookups

  Log* other = new numa<Log, 0>();
  other->add();
  show("other", other->last.data());  // CHECK: other: node 0
}
