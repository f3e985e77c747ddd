// A function builds something in a local and then moves it into a member of a placed object.
#include <memory>
#include <utility>
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Index {
  std::vector<int> slots;
  explicit Index(int size) : slots(size, 7) {}
};

struct Table {
  std::unique_ptr<Index> primary;
  std::vector<std::unique_ptr<Index>> secondary;
};

int main() {
  numa<Table, 2>* table = new numa<Table, 2>();

  auto primary = std::make_unique<Index>(100);
  auto kept = std::make_unique<Index>(100);
  table->primary = std::move(primary);

  auto secondary = std::make_unique<Index>(200);
  table->secondary.push_back(std::move(secondary));

  expect(table->primary->slots.size() == 100, "primary");
  expect(table->secondary[0]->slots.size() == 200, "secondary");
  expect_on(table->primary.get(), 2, "assigned object");
  expect_on(table->primary->slots.data(), 2, "assigned object's buffer");
  expect_on(table->secondary[0].get(), 2, "appended object");
  expect_on(table->secondary[0]->slots.data(), 2, "appended object's buffer");
  expect_on(kept.get(), 0, "local that is not moved");
  expect_on(kept->slots.data(), 0, "buffer of the local that is not moved");
  delete table;
  return finish();
}
