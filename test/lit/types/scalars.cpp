// RUN: %run
#include <functional>
#include <iostream>
#include <numatype/numa.hpp>

struct Point {
  int x;
};
enum class State { idle, busy };

int main() {
  numa<long, 1> count;
  std::cout << count << '\n';  // CHECK: 0
  count = 5;
  count += 2;
  ++count;
  count.store(count.load() * 2);
  const numa<long, 2> copy = count;
  std::cout << copy << ' ' << (copy == count) << (copy < 20) << '\n';  // CHECK: 16 11
  std::cout << (std::hash<numa<long, 2>>()(copy) == std::hash<long>()(16)) << '\n';  // CHECK: 1

  Point points[2] = {{3}, {4}};
  numa<Point*, 1> pointer;
  std::cout << !pointer << (pointer == nullptr) << '\n';  // CHECK: 11
  pointer = points;
  std::cout << pointer->x << (*pointer).x << pointer[1].x << '\n';  // CHECK: 334
  pointer = NULL;                                                   // NOLINT: NUMATyping's idiom
  std::cout << !pointer << '\n';                                    // CHECK: 1

  const numa<const char*, 1> text = "text";
  const numa<char, 1> letter = 'c';
  std::cout << text << letter << '\n';  // CHECK: textc

  numa<State, 1> state;
  state = State::busy;
  switch (state) {
    case State::idle:
      break;
    case State::busy:
      std::cout << "busy\n";  // CHECK: busy
  }
}
