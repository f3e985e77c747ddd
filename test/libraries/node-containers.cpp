// Containers that link a node in by ways that are hard to see, and return a pointer to it too.
#include <absl/container/inlined_vector.h>

#include <boost/container/list.hpp>
#include <boost/container/map.hpp>
#include <boost/intrusive/list.hpp>
#include <boost/unordered_map.hpp>
#include <string>
#include <utility>

#include "../support/expect.hpp"

static std::string line() { return std::string(40, 'l'); }

static void check_line(const std::string& text, const char* what) {
  expect_on(&text, 2, what);
  expect_on(text.data(), 2, what);
}

template <class Sequence>
static void check_sequence(const char* what) {
  static numa<Sequence, 2>* const placed = new numa<Sequence, 2>();
  Sequence& lines = *placed;
  for (int round = 0; round < 20; ++round) {
    lines.push_back(line());
    lines.insert(lines.begin(), line());
    std::string named = line();
    lines.emplace(lines.begin(), std::move(named));
  }
  for (const std::string& each : lines) check_line(each, what);
}

template <class Map>
static void check_map(const char* what) {
  static numa<Map, 2>* const placed = new numa<Map, 2>();
  Map& lines = *placed;
  for (int key = 0; key < 60; key += 3) {
    lines.emplace(key, line());
    lines.try_emplace(key + 1, 40, 't');
    lines[key + 2] = line();
  }
  for (const auto& each : lines) check_line(each.second, what);
}

struct Item : boost::intrusive::list_base_hook<> {};

struct Inventory {
  boost::intrusive::list<Item> items;

  Item* add() {
    Item* item = new Item();
    items.push_back(*item);
    return item;
  }
};

int main() {
  check_sequence<boost::container::list<std::string>>("boost::container::list");
  check_sequence<absl::InlinedVector<std::string, 2>>("absl::InlinedVector");
  check_map<boost::container::map<int, std::string>>("boost::container::map");
  check_map<boost::unordered_map<int, std::string>>("boost::unordered_map");

  static Inventory* const inventory = new numa<Inventory, 2>();
  expect_on(inventory->add(), 2, "returned and kept");
  inventory->items.push_back(*new Item());
  expect_on(&inventory->items.back(), 2, "given by reference");
  return finish();
}
