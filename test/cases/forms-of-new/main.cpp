// The standard forms of new that work for T also work for numa<T, k>.
#include <cstdint>
#include <memory>
#include <new>
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Table {
  std::vector<int> rows = std::vector<int>(50, 1);
};

// More strictly aligned than the T it is built on.
struct alignas(1024) PaddedTable : numa<Table, 3> {};

static void check_table(const Table* table, int node, const char* label) {
  expect(table && table->rows.size() == 50, label);
  expect_on(table, node, label);
  expect_on(table->rows.data(), node, label);
}

int main() {
  auto* one = new (std::nothrow) numa<Table, 1>();
  check_table(one, 1, "nothrow");
  delete one;

  auto* several = new (std::nothrow) numa<Table, 2>[5];
  for (int i = 0; i < 5; ++i) check_table(&several[i], 2, "nothrow array");
  delete[] several;

  volatile std::size_t too_many = std::size_t{1} << 56;
  numa<char, 1>* volatile refused = new (std::nothrow) numa<char, 1>[too_many];
  expect(refused == nullptr, "nothrow reports failure");

  std::unique_ptr<PaddedTable> padded[4];
  for (auto& table : padded) {
    table = std::make_unique<PaddedTable>();
    const volatile std::uintptr_t address = reinterpret_cast<std::uintptr_t>(table.get());
    expect(address % 1024 == 0, "derived class's alignment");
    check_table(table.get(), 3, "derived class");
  }

  alignas(numa<Table, 2>) unsigned char bytes[sizeof(numa<Table, 2>)];
  auto* in_place = new (bytes) numa<Table, 2>();
  expect(static_cast<void*>(in_place) == bytes, "placement new keeps the address");
  expect_on(in_place->rows.data(), 2, "buffer of an object made by placement new");
  std::destroy_at(in_place);
  return finish();
}
