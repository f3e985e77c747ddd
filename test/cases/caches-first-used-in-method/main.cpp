// Static and thread-local caches belong to no object, even if a method is the first to use them.
#include <map>
#include <string>
#include <vector>

#include "../../support/check.hpp"
#include "numathreads.hpp"
#include "numatype.hpp"

static thread_local std::vector<int> scratch;

static const std::vector<int>& weights() {
  static thread_local const std::vector<int> table(100, 3);
  return table;
}

static const std::string& name_of(int key) {
  static std::map<int, std::string> names;
  return names.try_emplace(key, 60, 'n').first->second;
}

struct Table {
  std::vector<int> rows;
  std::string name;
  void load(int key) {
    scratch.assign(100, weights()[0]);
    rows = scratch;
    name = name_of(key);
  }
};

static void load_and_check(Table* table, int key, const char* scratch_label) {
  table->load(key);
  expect(table->rows == weights() && table->name == name_of(key), "contents");
  expect_on(table->rows.data(), 2, "rows");
  expect_on(table->name.data(), 2, "name");
  expect_on(scratch.data(), 0, scratch_label);
  expect_on(weights().data(), 0, "function's thread-local table");
  expect_on(name_of(key).data(), 0, "function's static cache");
}

int main() {
  numa<Table, 2> first, second;
  load_and_check(&first, 1, "main thread's scratch buffer");
  thread_numa<0> worker(load_and_check, &second, 2, "worker's scratch buffer");
  worker.join();
  return finish();
}
