// A string or vector with another allocator is that allocator's business.
// RUN: %run_everywhere
#include <memory_resource>

#include "Inputs/elsewhere.hpp"

template <class T>
struct Custom : std::allocator<T> {
  template <class U>
  struct rebind {
    using other = Custom<U>;
  };
};

template <class T>
void move_in(const char* label) {
  show(label, placed<T>(1, ordinary([] { return T(100, 'x'); })).data());
}

int main() {
  move_in<std::vector<char>>("standard");              // CHECK: standard: node 1
  move_in<std::vector<char, Custom<char>>>("custom");  // CHECK: custom: ordinary
  move_in<std::pmr::vector<char>>("pmr vector");       // CHECK: pmr vector: ordinary
  move_in<std::pmr::string>("pmr string");             // CHECK: pmr string: ordinary
}
