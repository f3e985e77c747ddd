// What a virtual base owns follows the object, for a local as for an object on the heap.
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Storage {
  std::vector<int> header = std::vector<int>(50, 1);
  std::vector<int> rows;
  void add(int row) { rows.push_back(row); }
};

struct Reader : virtual Storage {
  std::vector<int> cursors = std::vector<int>(50, 2);
};

struct Writer : virtual Storage {
  void write(int row) { add(row); }
};

struct Table : Reader, Writer {};

static void fill_and_check(Table& table, int node, const char* header, const char* rows) {
  for (int i = 0; i < 100; ++i) table.write(i);
  Storage& storage = table;
  for (int i = 100; i < 1000; ++i) storage.add(i);
  expect(table.rows.size() == 1000 && table.rows.back() == 999, "rows");
  expect_on(table.cursors.data(), node, "direct base's buffer");
  expect_on(table.header.data(), node, header);
  expect_on(table.rows.data(), node, rows);
}

int main() {
  numa<Table, 1> local;
  fill_and_check(local, 1, "local: made by the base's constructor", "local: grown later");
  numa<Table, 2>* heap = new numa<Table, 2>();
  fill_and_check(*heap, 2, "heap: made by the base's constructor", "heap: grown later");
  delete heap;
  return finish();
}
