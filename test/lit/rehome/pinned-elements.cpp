// No code of an element's runs, so a vector whose elements have any keeps its buffer.
// RUN: %run_everywhere
#include <mutex>
#include <thread>

#include "Inputs/elsewhere.hpp"

int calls = 0;

struct Plain {
  std::string text = long_text();
};

struct Moves : Plain {
  Moves() = default;
  Moves(Moves&& other) noexcept : Plain(std::move(other)) { ++calls; }
};

struct Copies : Plain {
  Copies() = default;
  Copies(const Copies& other) : Plain(other) { ++calls; }
};

struct Destroys : Plain {
  ~Destroys() { ++calls; }
};

struct Immovable : Plain {
  std::mutex lock;
};

struct Runs : Plain {
  std::thread worker;
};

template <class T>
void move_two() {
  const auto& taken = placed<std::vector<T>>(1, ordinary([] { return std::vector<T>(2); }));
  show("buffer", taken.data());
  show("text", taken[1].text.data());
}

int main() {
  move_two<Plain>();
  // CHECK: buffer: node 1
  // CHECK-NEXT: text: node 1
  move_two<Moves>();
  move_two<Copies>();
  move_two<Destroys>();
  // CHECK-COUNT-3: buffer: ordinary{{[[:space:]]}}text: node 1

  // Another thread may be using these.
  move_two<Immovable>();
  move_two<Runs>();
  // CHECK-COUNT-2: buffer: ordinary{{[[:space:]]}}text: ordinary
  std::printf("calls: %d\n", calls);  // CHECK: calls: 0
}
