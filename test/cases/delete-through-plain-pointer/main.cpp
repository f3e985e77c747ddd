// Code that picks a node at run time keeps only a T*, and deletes through it whether or not T has
// a virtual destructor.
#include <memory>
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

static int alive = 0;

struct Shard {
  std::vector<int> rows = std::vector<int>(100, 1);
  Shard() { ++alive; }
  ~Shard() { --alive; }
};

struct VirtualShard : Shard {
  virtual ~VirtualShard() = default;
};

struct alignas(256) AlignedShard : Shard {};

template <class T>
[[gnu::noinline]] static T* make_on(int node) {
  switch (node) {
    case 1: return new numa<T, 1>();
    case 2: return new numa<T, 2>();
    case 3: return new numa<T, 3>();
    default: return new T();
  }
}

// Enough rounds that each kind of object is given memory that another has freed.
template <class T>
static void churn() {
  for (int round = 0; round < 200; ++round) {
    const int node = round % 4;
    T* raw = make_on<T>(node);
    std::unique_ptr<T> owned(make_on<T>(node));
    raw->rows.resize(1000, 2);
    expect_on(raw, node, "object");
    expect_on(raw->rows.data(), node, "rows");
    expect_on(owned->rows.data(), node, "rows of an object held by unique_ptr");
    delete raw;
  }
  expect(alive == 0, "every destructor ran once");
}

int main() {
  churn<Shard>();
  churn<VirtualShard>();
  churn<AlignedShard>();
  return finish();
}
