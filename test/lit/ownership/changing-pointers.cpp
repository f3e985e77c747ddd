// A store follows the pointer as it is then, whoever has changed it since the function began.
// RUN: %run
#include <functional>
#include <show.hpp>

struct Shard {
  int* cell = nullptr;
};

struct Cursor {
  Shard* current;
  explicit Cursor(Shard* first) : current(first) {}
};

struct Writer : Cursor {
  std::function<void()> rotate;

  explicit Writer(Shard* first) : Cursor(first) { current->cell = new int(); }

  void write() {
    rotate();
    current->cell = new int();
  }
  void write_by_local() {
    rotate();
    int* cell = new int();
    current->cell = cell;
  }
};

int main() {
  Shard* shards[] = {new numa<Shard, 0>(), new numa<Shard, 1>(), new numa<Shard, 2>()};
  Writer* writer = new Writer(shards[0]);
  show("set by a base", shards[0]->cell);  // CHECK: set by a base: node 0
  int next = 0;
  writer->rotate = [&] { writer->current = shards[++next]; };
  writer->write();
  show("store", shards[1]->cell);  // CHECK: store: node 1
  writer->write_by_local();
  show("local", shards[2]->cell);  // CHECK: local: node 2
}
