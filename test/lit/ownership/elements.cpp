// A value that is stored in a striped vector or a per_node is built on that element's node.
// RUN: export HWLOC_SYNTHETIC='numa:4 pu:1'
// RUN: %run_everywhere
// RUN: %run_with(-O2 -fopenmp)
#include <memory>
#include <show.hpp>
#include <stdexcept>
#include <string>
#include <vector>

struct Row {
  std::string name;
  std::unique_ptr<int> cell;
  numa<std::string, 9> own;
};

template <class T>
using Striped = std::vector<T, NumaAllocator<T, numatype::striped>>;

std::string text() { return std::string(40, 't'); }
std::string refusal() { throw std::runtime_error("no text"); }

std::string text_for(int* index) {
  *index = 0;
  return text();
}

std::size_t first_of(std::size_t count, int k) { return numatype::stripe(count, k).begin; }

struct Table {
  [[gnu::noinline]] void set(std::size_t i) { names[i] = text(); }
  Striped<std::string> names = Striped<std::string>(1 << 18);
};

[[gnu::noinline]] void store_through(Striped<Row>& rows, int i) { rows[i].name = text(); }

void stores() {
  Striped<Row> rows(1 << 18);
  const std::size_t part = first_of(rows.size(), 1);
  rows[part].name = text();
  show("index", rows[part].name.data());  // CHECK: index: node 1
  rows.at(3 * part - 1).cell = std::make_unique<int>();
  show("arithmetic", rows[3 * part - 1].cell.get());  // CHECK: arithmetic: node 2
  const numatype::index_range last = numatype::stripe(rows.size(), 3);
  rows[last.begin].name = text();
  show("member", rows[last.begin].name.data());  // CHECK: member: node 3
  store_through(rows, 2 * part);
  show("parameter", rows[2 * part].name.data());  // CHECK: parameter: node 2
  rows[part].own = text();
  show("inner numa", rows[part].own.data());  // CHECK: inner numa: node 9

  std::string local = text();
  local += text();
  rows[last.end - 1].name = std::move(local);
  show("local", rows.back().name.data());  // CHECK: local: node 3

  const auto table = numatype::make_on<Table>(7);
  table->set(part);
  show("placed holder", table->names[part].data());  // CHECK: placed holder: node 1
}

void appends() {
  Striped<std::string> names;
  names.reserve(1 << 18);
  names.resize(first_of(names.capacity(), 2) - 1);
  names.push_back(text());
  show("last of a part", names.back().data());  // CHECK: last of a part: node 1
  names.push_back(text());
  show("first of the next", names.back().data());  // CHECK: first of the next: node 2
}

void loops() {
  const long count = 1 << 18;
  Striped<std::vector<int>> rows(count);
#ifdef _OPENMP
#pragma omp parallel for num_threads(2)
#endif
  for (long i = 0; i < count; i += 512) {
    std::vector<int> row;
    row.resize(10);
    rows[i] = std::move(row);
    rows[i + 1] = std::vector<int>(10);
  }
  std::thread([&] {
    for (long i = 2; i < count; i += 512) rows[i] = std::vector<int>(10);
  }).join();
  const numatype::audit_report report = numatype::audit(rows);
  std::size_t wrong = 0;
  for (const auto& row : rows)
    wrong += !row.empty() && numatype::node_of(row.data()) != numatype::node_of(&row);
  std::printf("loops: %zu wrong of %zu\n", wrong, report.blocks());  // CHECK: loops: 0 wrong of 1540
}

struct Worker {
  void name_own(numatype::per_node<Row>& rows) const { rows.on(home).name = text(); }
  int home;
};

void per_node() {
  numatype::per_node<Row> rows;
  for (int k = 2; k < 4; ++k) rows.on(k).name = text();
  show("on", rows.on(3).name.data());  // CHECK: on: node 3
  rows.on(5).cell = std::make_unique<int>();
  show("shared", rows.on(1).cell.get());  // CHECK: shared: node 1
  thread_numa<2>([&] { rows.local().cell = std::make_unique<int>(); }).join();
  show("local()", rows.on(2).cell.get());  // CHECK: local(): node 2
  for (int k = 0; k < 2; ++k) std::thread([&] { rows.on(k).name = text(); }).join();
  show("captured", rows.on(1).name.data());  // CHECK: captured: node 1
  thread_numa<3>([&] { rows.on(numatype::this_node()).cell = std::make_unique<int>(); }).join();
  show("this_node", rows.on(3).cell.get());  // CHECK: this_node: node 3
  numatype::per_node<Row> fresh;
  Worker{2}.name_own(fresh);
  show("on a member", fresh.on(2).name.data());  // CHECK: on a member: node 2

  int chosen = 1;
  auto early = std::make_unique<int>();
  chosen = 0;
  rows.on(chosen).cell = std::move(early);
  show("chosen later", rows.on(0).cell.get());  // CHECK: chosen later: ordinary
}

void meaning() {
  Striped<std::string> names(10);
  int calls = 0;
  const auto next = [&] { return calls++; };
  names[next()] = text();
  int index = -1'000'000;
  names[index] = text_for(&index);
  int zero = 0, largest = __INT_MAX__;
  try {
    names[largest + 1 / zero] = refusal();
  } catch (const std::runtime_error&) {
    std::printf("index: evaluated %d time\n", calls);  // CHECK: index: evaluated 1 time
  }
}

int main() {
  stores();
  appends();
  loops();
  per_node();
  meaning();
}
