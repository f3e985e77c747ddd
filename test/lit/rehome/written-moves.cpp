// A class that points into its buffer keeps it in the moves that it spells its own way.
// RUN: %run_everywhere
#include <map>
#include <span>

#include "Inputs/elsewhere.hpp"

struct Window {
  Window() : values(100), part(values) {}
  Window(std::vector<int>&& all, std::span<int> some) : values(std::move(all)), part(some) {}
  explicit Window(std::vector<int>&& all) : values(std::move(all)), part(values) {}
  Window(Window&&) = default;

  Window& operator=(Window other) {
    std::swap(values, other.values);
    std::swap(part, other.part);
    return *this;
  }

  void Swap(Window* other) {
    values.swap(other->values);
    std::swap(part, other->part);
  }

  void refill(std::vector<int>&& all) { part = values = std::move(all); }

  std::vector<int> values;
  std::span<int> part;
};

void check(const char* label, const Window& window) {
  std::printf("%d, ", window.part.data() == window.values.data());
  show(label, window.values.data());
}

int main() {
  const auto window = [] { return Window(); };
  check("by value", placed<Window>(1) = ordinary(window));  // CHECK: 1, by value: ordinary

  Window& swapped = placed<Window>(1);
  Window&& other = ordinary(window);
  swapped.Swap(&other);
  check("by pointer", swapped);  // CHECK: 1, by pointer: ordinary

  std::vector<int>&& all = ordinary_numbers();
  check("with a view", placed<Window>(1, std::move(all), std::span(all)));
  // CHECK: 1, with a view: ordinary

  std::vector<int>&& row = ordinary_numbers();
  auto& rows = placed<std::map<const int*, std::vector<int>>>(1);
  const auto& [key, value] = *rows.insert(std::pair(row.data(), std::move(row))).first;
  std::printf("converted: %d\n", key == value.data());  // CHECK: converted: 1

  check("without a view", placed<Window>(1, ordinary_numbers()));  // CHECK: 1, without a view: node 1
  swapped.refill(ordinary_numbers());
  check("refilled", swapped);  // CHECK: 1, refilled: node 1
}
