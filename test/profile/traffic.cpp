// Programs whose sharing is known: the first thread writes some data once, and workers then make
// `passes` passes over it. Each prints the line that allocates the data.
#include <cstdio>
#include <list>
#include <map>
#include <numatype.hpp>
#include <string>
#include <thread>
#include <vector>

namespace {

constexpr int passes = 9;
constexpr std::size_t cell_count = 4 << 20;

using cells = std::vector<long>;

int worker_count = 0;

template <class Work>
void on_each_worker(Work work) {
  std::vector<std::thread> workers;
  workers.reserve(worker_count);
  for (int i = 0; i < worker_count; ++i) {
    workers.emplace_back([=] {
      for (int pass = 0; pass < passes; ++pass) work(i);
    });
  }
  for (std::thread& each : workers) each.join();
}

[[gnu::noinline]] void add_one(cells& data, std::size_t begin, std::size_t end) {
  long* const first = data.data();
  for (std::size_t i = begin; i < end; ++i) ++first[i];
}

void use_on_node_1(cells& data) {
  thread_numa<1>([&] {
    for (int pass = 0; pass < passes; ++pass) add_one(data, 0, data.size());
  }).join();
}

void tell(int line) { std::printf("%d\n", line); }

void private_array() {
  cells data(cell_count);
  tell(__LINE__ - 1);
  use_on_node_1(data);
}

void placed_array() {
  numa<cells, 1> data(cell_count);
  tell(__LINE__ - 1);
  use_on_node_1(data);
}

void private_lists() {
  std::vector<std::list<long>> lists(worker_count);
  for (auto& each : lists) each.resize(cell_count / 8);
  tell(__LINE__ - 1);
  on_each_worker([&](int i) {
    for (long& cell : lists[i]) ++cell;
  });
}

void read_only_table() {
  const cells table(cell_count, 1);
  tell(__LINE__ - 1);
  on_each_worker([&](int) {
    const volatile long* const first = table.data();
    for (std::size_t i = 0; i < cell_count; i += 4) first[i];
  });
}

void split_array() {
  cells data(cell_count);
  tell(__LINE__ - 1);
  const std::size_t part = cell_count / worker_count;
  on_each_worker([&](int i) { add_one(data, i * part, (i + 1) * part); });
}

void table_filled_by_all() {
  cells table(cell_count);
  tell(__LINE__ - 1);
  const std::size_t part = cell_count / worker_count;
  for (int k = 0; k < worker_count; ++k)
    numatype::start_thread(k, [&] { add_one(table, k * part, (k + 1) * part); }).join();
  for (int k = 0; k < worker_count; ++k) {
    numatype::start_thread(k, [first = static_cast<const volatile long*>(table.data())] {
      for (std::size_t i = 0; i < 2 * cell_count; i += 4) first[i % cell_count];
    }).join();
  }
}

volatile long static_cells[cell_count];

void split_static() {
  for (volatile long& cell : static_cells) cell = 1;
  const std::size_t part = cell_count / worker_count;
  on_each_worker([&](int i) {
    for (std::size_t at = i * part; at < (i + 1) * part; at += 4) static_cells[at] = 2;
  });
}

void written_by_all() {
  std::vector<std::atomic<long>> counters(cell_count);
  tell(__LINE__ - 1);
  on_each_worker([&, first = counters.data()](int) {
    for (std::size_t i = 0; i < cell_count; i += 8) first[i].store(1, std::memory_order_relaxed);
  });
}

}  // namespace

int main(int /*count*/, char** arguments) {
  worker_count = numatype::node_count();
#define PROGRAM(name) \
  {                   \
    #name, name       \
  }
  const std::map<std::string, void (*)()> programs{
      PROGRAM(private_array),       PROGRAM(placed_array), PROGRAM(private_lists),
      PROGRAM(read_only_table),     PROGRAM(split_array),  PROGRAM(written_by_all),
      PROGRAM(table_filled_by_all), PROGRAM(split_static)};
  programs.at(arguments[1])();
}
