#include <array>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <new>
#include <stdexcept>
#include <unordered_map>

#include "nodes.hpp"

using numatype::node_count;
using numatype::stripe;

namespace {

template <class T>
using allocator = NumaAllocator<T, numatype::striped>;
template <class T>
using striped_vector = std::vector<T, allocator<T>>;

std::vector<std::size_t> usual_counts() {
  return {0, 1, 2, page - 1, page, page + 1, 3 * page, 9 * page + 17};
}

void check_parts() {
  std::vector<std::size_t> all = usual_counts();
  all.insert(all.end(), {std::size_t{1} << 40, SIZE_MAX - page, SIZE_MAX});
  for (const std::size_t count : all) {
    std::size_t next = 0;
    for (int k = 0; k < logical_nodes; ++k) {
      const auto [begin, end] = stripe(count, k);
      expect(begin == next && end >= begin, "each part follows the last");
      const std::size_t share = k < node_count() ? count / node_count() : 0;
      expect(std::max(end - begin, share) - std::min(end - begin, share) <= page, "parts are even");
      expect(k < node_count() || begin == end, "further nodes have none");
      next = end;
    }
    expect(next == count, "the parts cover every element");
  }
  for (const int k : {-1, numatype::striped, logical_nodes}) {
    expect_throws<std::out_of_range>([=] { stripe(1, k); }, "stripe", "a bad node");
  }
}

/// Calls `check` with the first and the last element of each part, and some between.
template <class Vector, class Check>
void for_some_elements(Vector& elements, Check check) {
  for (int k = 0; k < node_count(); ++k) {
    const auto [begin, end] = stripe(elements.capacity(), k);
    const std::size_t used = std::min(end, elements.size());
    for (std::size_t i = begin; i < used; i += 997) check(elements[i], k);
    if (begin < used) check(elements[used - 1], k);
  }
}

template <class Vector>
void expect_striped(const Vector& elements, const char* what) {
  for_some_elements(elements, [&](const auto& element, int k) {
    expect_on(&element, k, what);
    expect_on(reinterpret_cast<const char*>(&element + 1) - 1, k, what);
  });
}

template <class T>
void check_pages(std::size_t count) {
  run_on(1, [&] {
    const striped_vector<T> elements(count);
    expect_striped(elements, "a part is on its node, whoever writes it");
    for (int k = 0; k < node_count() && count * sizeof(T) >= page; ++k) {
      const auto [begin, end] = stripe(count, k);
      const auto address = reinterpret_cast<std::uintptr_t>(elements.data() + begin);
      expect(begin == end || address % std::max(page, k == 0 ? alignof(T) : 1) == 0, "aligned");
    }
    if (count > 0) expect_audit_passes(elements, count * sizeof(T), "audit finds each in place");
  });
}

struct alignas(8192) Aligned {
  char first;
};

struct Row {
  std::string name;
  std::vector<int> cells = std::vector<int>(20);
};

void check_elements() {
  striped_vector<Row> rows(node_count() * page);
  for (Row& row : rows) row.name.assign(40, 'n');
  const auto expect_placed = [](const striped_vector<Row>& all) {
    for_some_elements(all, [](const Row& row, int k) {
      expect_on(row.cells.data(), k, "what an element is built with");
      expect_on(row.name.data(), k, "what it grows by");
    });
    expect_audit_passes(all, all.size() * (sizeof(Row) + 120), "audit follows the elements");
  };
  expect_placed(rows);
  expect_placed(striped_vector<Row>(rows));
  expect_placed(*numatype::make_on<striped_vector<Row>>(7, rows));
  wherever_it_moves(node_count() - 1, [&] { expect_placed(rows); });

  // Growth cuts the parts anew, and a move leaves an element's memory where it was.
  rows.reserve(2 * rows.size());
  expect_striped(rows, "a vector that has grown is cut by its capacity");
#ifdef REHOMES
  expect_placed(rows);
#else
  expect((numatype::audit(rows).misplaced_bytes() > 0) == (node_count() > 1), "audit shows that");
#endif
}

void check_stats() {
  constexpr std::size_t part_size = 12 << 20;
  const auto resident = [](int k) {
    return numatype::stats().resident_bytes(k, numatype::physical_node(k));
  };
  const int last = node_count() - 1;
  const void* end = nullptr;
  {
    const striped_vector<char> bytes(node_count() * part_size);
    for (int k = 0; k <= last; ++k) expect(resident(k) >= part_size, "stats counts each part");
    end = &bytes.back();
  }
  if (last > 0) expect(resident(last) < part_size && !numatype::node_of(end), "all is given back");
}

void check_other_containers() {
  std::map<int, int, std::less<>, allocator<std::pair<const int, int>>> tree;
  std::unordered_map<int, int, std::hash<int>, std::equal_to<>,
                     allocator<std::pair<const int, int>>>
      table;
  std::deque<int, allocator<int>> queue;
  for (int i = 0; i < 6000; ++i) queue.push_back(tree[i] = table[i] = i);
  striped_vector<bool> bits(1 << 20, true);
  expect(tree.at(5999) + table.at(5999) + queue.back() == 3 * 5999 && bits.back(), "they work");
  expect_on(&tree.at(7), 0, "a block of one element is on node 0");
  const std::vector<striped_vector<int>> small(100, striped_vector<int>(4));
  std::set<std::uintptr_t> pages;
  for (const auto& each : small) pages.insert(reinterpret_cast<std::uintptr_t>(each.data()) / page);
  expect(pages.size() < 50, "small arrays share pages");
  expect_audit_passes(tree, 1, "a map");
  expect_audit_passes(table, 1, "a hash table");
  expect_audit_passes(queue, 1, "a deque");
  expect_audit_passes(bits, 1 << 17, "bits");
}

void check_refusals() {
  allocator<double> numbers;
  numbers.deallocate(numbers.allocate(0), 0);
  for (const std::size_t count : {SIZE_MAX, SIZE_MAX / 8, numbers.max_size(), SIZE_MAX >> 12}) {
    expect_throws<std::bad_alloc>([&] { (void)numbers.allocate(count); }, "", "too many elements");
  }
}

}  // namespace

int main() {
  check_parts();
  for (const std::size_t count : usual_counts()) {
    check_pages<char>(count);
    check_pages<double>(count);
    check_pages<std::array<char, 27>>(count);
  }
  check_pages<Aligned>(page + 1);
  check_elements();
  check_stats();
  check_other_containers();
  check_refusals();
  return finish();
}
