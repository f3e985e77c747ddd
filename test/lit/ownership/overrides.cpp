// A virtual call places alike whether or not the override lets it skip its guard.
// RUN: %run
// RUN: %numatype_cxx -O2 -flto -ffat-lto-objects -c %s -o %t.o
// RUN: %cxx %t.o %libs -o %t && %t | FileCheck %s
#include <show.hpp>

struct Sink {
  int* cell = nullptr;
  virtual void fill() { cell = new int(); }
  virtual int* make() const { return new int(); }
  virtual Sink* self() { return this; }
  virtual ~Sink() = default;
};

struct Other {
  virtual ~Other() = default;
};
struct Second : Other, Sink {
  void fill() override { cell = new int(); }
};

struct Pump {
  Sink* sink = nullptr;
  int* made = nullptr;
  [[gnu::noinline]] void fill() { sink->self()->fill(); }
  [[gnu::noinline]] void fill(Sink& given) { given.fill(); }
  [[gnu::noinline]] void make() { made = sink->make(); }
};

int main() {
  Pump* pump = new numa<Pump, 1>();
  pump->sink = new numa<Sink, 2>();
  pump->fill();
  show("receiver", pump->sink->cell);  // CHECK: receiver: node 2
  pump->make();
  show("result", pump->made);  // CHECK: result: node 1

  Sink local;
  pump->fill(local);
  show("local", local.cell);  // CHECK: local: node 1

  pump->sink = new numa<Second, 3>();
  pump->fill();
  show("thunk", pump->sink->cell);  // CHECK: thunk: node 3
}
