// A local of an OpenMP region is built for the outer root that it ends up in.
// RUN: %numatype_cxx -fopenmp -O0 %s %libs -o %t && %t | FileCheck %s
// RUN: %numatype_cxx -fopenmp -O2 %s %libs -o %t && %t | FileCheck %s
#include <map>
#include <memory>
#include <show.hpp>
#include <vector>

constexpr int count = 8;
using Row = std::vector<int>;

struct Shard {
  std::vector<Row> rows{count};
  std::map<int, int> merged;

  void fill() {
#pragma omp parallel num_threads(4)
    {
      std::map<int, int> own;
#pragma omp for
      for (int i = 0; i < count; ++i) {
        Row row(9);
        rows[i] = std::move(row);
        own[i] = i;
      }
#pragma omp critical
      merged.merge(own);
    }
  }

  void print(const char* label) {
    int placed = 0;
    for (Row& row : rows) placed += numatype::node_of(std::exchange(row, {}).data()) == 1;
    std::printf("%s: %d\n", label, placed);
  }
};

struct Router {
  Shard* shard;
  void fill() {
#pragma omp parallel for num_threads(4)
    for (int i = 0; i < count; ++i) {
      Row row(9);
      shard->rows[i] = std::move(row);
    }
  }
};

int main() {
  const auto shard = numatype::make_on<Shard>(1);
  shard->fill();
  shard->print("this");  // CHECK: this: 8
  int merged = 0;
  for (const auto& entry : shard->merged) merged += numatype::node_of(&entry) == 1;
  std::printf("merged: %d\n", merged);  // CHECK: merged: 8

  (new Router{shard.get()})->fill();
  shard->print("member");  // CHECK: member: 8

#pragma omp parallel num_threads(4)
#pragma omp single
  for (int i = 0; i < count; ++i) {
#pragma omp task shared(shard)
    {
      Row row(9);
      shard->rows[i] = std::move(row);
    }
  }
  shard->print("tasks");  // CHECK: tasks: 8

  // This region cannot name `shard`.
  Row outer(1);
#pragma omp parallel num_threads(1)
  outer.resize(9);
  shard->rows[0] = std::move(outer);
}
