#include <array>
#include <atomic>
#include <future>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>

#include "nodes.hpp"

using numatype::physical_node;
using numatype::replicated;

namespace {

std::atomic<int> alive = 0;
std::atomic<int> copies_until_failure = -1;

struct Counted {
  Counted() { ++alive; }
  Counted(const Counted& /*other*/) {
    if (copies_until_failure-- == 0) throw std::runtime_error("no more copies");
    ++alive;
  }
  Counted& operator=(const Counted&) = delete;
  ~Counted() { --alive; }
};

struct Table {
  explicit Table(std::vector<char> given) : weights(std::move(given)) { names[0].assign(100, 'n'); }

  Counted counted;
  int version = 0;
  std::vector<char> weights;
  std::map<int, std::string> names;
};

constexpr std::size_t weight_count = 200'000;

std::vector<char> weights() { return std::vector<char>(weight_count, 'w'); }
int copy_count() { return static_cast<int>(physical_nodes_in_use().size()); }

void expect_table_on(const Table& table, int physical, const char* what) {
  const std::optional<int> k = numatype::node_of(&table);
  const auto expect_block = [&](const void* block) {
    expect(k && numatype::node_of(block) == k, what);
    expect_physical(block, physical, what);
  };
  expect_block(&table);
  expect_block(&table.weights.front());
  expect_block(&table.weights.back());
  for (const auto& entry : table.names) {
    expect_block(&entry);
    expect_block(entry.second.data());
  }
}

void expect_local_everywhere(const replicated<Table>& table) {
  for (int k = 0; k < logical_nodes; ++k) expect_table_on(table.on(k), physical_node(k), "on(k)");
  for (int k = 0; k < 5; ++k) {
    run_on(k, [&] {
      expect(&*table == &table.on(k) && &table->counted == &table.on(k).counted, "* and ->");
      expect(table.snapshot().get() == &table.on(k), "a snapshot");
    });
  }
  on_each_cpu([&](int physical) {
    if (physical_nodes_in_use().count(physical) != 0) expect_table_on(*table, physical, "unpinned");
  });
  expect_audit_passes(table, copy_count() * weight_count, "audit finds each copy in place");
  const numatype::usage usage = numatype::stats();
  for (const int physical : physical_nodes_in_use()) {
    const int k = numatype::node_of(&*table).value_or(0);
    if (physical == physical_node(k))
      expect(usage.resident_bytes(k, physical) >= weight_count, "stats counts a copy");
  }
}

void check_construction() {
  std::vector<char> moved = weights();
  const replicated<Table> from_arguments(std::move(moved));
  expect(alive == copy_count(), "one copy on each physical node");
  expect_local_everywhere(from_arguments);

  Table original(weights());
  expect_local_everywhere(replicated<Table>(original));
  expect_local_everywhere(replicated<Table>(Table(weights())));

  struct Point {
    int x, y;
  };
  expect(replicated<Point>(1, 2)->y == 2, "an aggregate takes its elements");
  expect(*replicated<int>() == 0 && *replicated(5) == 5, "a number");
  expect(replicated<std::array<char, 16 << 20>>()->back() == 0, "one too large for the stack");
  for (const int k : {-1, logical_nodes}) {
    expect_throws<std::out_of_range>([&] { (void)from_arguments.on(k); }, "replicated::on",
                                     "a bad node");
  }
}

void check_update() {
  replicated<Table> table(weights());
  static std::string elsewhere(300, 'e');
  int calls = 0;
  std::vector<int> notes;
  table.update([&](Table& draft) {
    ++calls;
    draft.version = 1;
    draft.names[1] = std::move(elsewhere);
    notes.resize(100);
    expect(table->version == 0, "nothing shows before it is published");
  });
  expect(calls == 1 && alive == copy_count(), "one call, and the old copies are gone");
  for (int k = 0; k < logical_nodes; ++k) expect(table.on(k).version == 1, "every node has it");
  expect_ordinary(notes.data(), "the caller's own data stays ordinary");
  expect_local_everywhere(table);

  table = *table;
  expect(table->version == 1 && alive == copy_count(), "it can be assigned its own copy");
  expect_local_everywhere(table);
}

void check_failures() {
  replicated<Table> table(weights());
  const Table* before = &table.on(1);
  const auto expect_unchanged = [&] {
    expect(&table.on(1) == before && table.snapshot()->version == 0 && alive == copy_count(),
           "nothing has changed");
  };
  const auto change_and_throw = [](Table& draft) {
    draft.version = 1;
    throw std::runtime_error("second thoughts");
  };
  expect_throws<std::runtime_error>([&] { table.update(change_and_throw); }, "second", "f throws");
  expect_unchanged();
  expect_throws<std::logic_error>(
      [&] { table.update([&](Table&) { table.update([](Table&) {}); }); }, "inside its own update",
      "an update inside an update");
  expect_unchanged();

  const auto change = [](Table& draft) { draft.version = 1; };
  for (int copies = 0; copies <= copy_count(); ++copies) {
    copies_until_failure = copies;
    expect_throws<std::runtime_error>([&] { table.update(change); }, "no more", "a copy throws");
    expect_unchanged();
  }
  copies_until_failure = copy_count() - 1;
  expect_throws<std::runtime_error>([] { replicated<Table>{weights()}; }, "no more", "at first");
  expect_unchanged();
  table.update(change);
  expect(table->version == 1, "it still takes updates");
}

void check_snapshots() {
  replicated<Table>::handle first;
  expect(!first && first.get() == nullptr, "a new handle is empty");
  {
    replicated<Table> table(weights());
    first = table.snapshot();
    replicated<Table>::handle second = first;
    for (int i = 0; i < 3; ++i) table.update([](Table& draft) { ++draft.version; });
    expect(first->version == 0 && table.snapshot()->version == 3, "a snapshot keeps its version");
    first = {};
    expect(alive == copy_count() + 1, "only the copy that is held is kept");
    std::thread([taken = std::move(second)] { expect((*taken).version == 0, "anywhere"); }).join();
    expect(alive == copy_count(), "the last holder frees it");

    table.update([&](Table& draft) {
      ++draft.version;
      expect(std::async([&] { return table.snapshot()->version; }).get() == 3, "nobody waits");
    });
    replicated<Table> moved = std::move(table);
    first = moved.snapshot();
    table = *moved;
    expect(table->version == 4, "one that was moved from can be assigned a value");
  }
  expect(alive == 1 && first->version == 4, "a snapshot outlives its source");
}

/// All that a snapshot writes is in the replica that it holds.
void check_written_lines() {
  const numatype::detail::replica_set<int> set(1);
  const auto bytes = [&] { return std::string(reinterpret_cast<const char*>(&set), sizeof set); };
  const std::string before = bytes();
  for (int k = 0; k < logical_nodes; ++k) {
    auto* const held = set.hold(k, 0);
    expect(bytes() == before, "what all nodes read is not written");
    expect_physical(held, physical_node(k), "what a node writes is its own");
    held->let_go(0);
  }
}

void check_remap() {
  replicated<Table> table(weights());
  const Table* first = &table.on(0);
  wherever_it_moves(0, [&] {
    expect(&table.on(0) == first, "no pointer changes");
    expect_local_everywhere(table);
  });
  wherever_it_moves(9, [&] { expect_local_everywhere(table); });
  table.update([](Table&) {});
  expect(alive == copy_count(), "an update drops the copies that are not needed");

  const int home = physical_node(0);
  const int away = nodes_with_memory().back();
  expect_throws<std::runtime_error>(
      [&] {
        table.update([&](Table&) {
          std::thread([&] { numatype::remap(0, away); }).join();
          throw std::runtime_error("moved");
        });
      },
      "moved", "a remap does not wait for a writer");
  expect_local_everywhere(table);
  table.update([&](Table&) { numatype::remap(0, home); });
  expect_local_everywhere(table);

  copies_until_failure = 0;
  numatype::remap(0, away);
  copies_until_failure = -1;
  for (int k = 0; k < logical_nodes; ++k) expect(table.on(k).version == 0, "another copy serves");
  numatype::remap(0, home);
  expect_local_everywhere(table);
}

struct Holder {
  replicated<Table> table{weights()};
};

void check_as_member() {
  const auto holder = numatype::make_on<Holder>(7);
  holder->table.update([](Table& draft) { draft.names[2].assign(100, 'n'); });
  expect_local_everywhere(holder->table);
  expect_audit_passes(*holder, copy_count() * weight_count, "a placed holder has no say");
}

}  // namespace

int main() {
  for (const auto check : {check_construction, check_update, check_failures, check_snapshots,
                           check_written_lines, check_remap, check_as_member}) {
    check();
    expect(alive == 0, "no copy is left");
  }
  return finish();
}
