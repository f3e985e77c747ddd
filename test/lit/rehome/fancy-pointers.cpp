// A unique_ptr whose pointer is relative to its own address cannot be copied as bytes.
// RUN: %run_everywhere
#include <cstdint>

#include "Inputs/elsewhere.hpp"

class Relative {
 public:
  Relative(int* target = nullptr) { aim_at(target); }
  Relative(const Relative& other) { aim_at(other); }
  Relative& operator=(const Relative& other) {
    aim_at(other);
    return *this;
  }

  operator int*() const { return reinterpret_cast<int*>(address() + offset_); }

 private:
  std::uintptr_t address() const { return reinterpret_cast<std::uintptr_t>(this); }
  void aim_at(int* target) { offset_ = reinterpret_cast<std::uintptr_t>(target) - address(); }

  std::uintptr_t offset_;
};

struct Deleter {
  using pointer = Relative;
  void operator()(int* target) const { delete target; }
};

int main() {
  using Pointers = std::vector<std::unique_ptr<int, Deleter>>;
  int* const target = new int;
  Pointers&& pointers = ordinary([] { return Pointers(1); });
  pointers[0].reset(target);
  const Pointers& taken = placed<Pointers>(1, std::move(pointers));
  std::printf("same target: %d\n", taken[0].get() == target);  // CHECK: same target: 1
}
