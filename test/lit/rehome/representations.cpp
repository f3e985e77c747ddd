// Every kind of string and vector keeps its value and its capacity, and can go on growing.
// RUN: %run_everywhere
#include <cstdint>

#include "Inputs/elsewhere.hpp"

struct alignas(256) Wide {
  int value;
  bool operator==(const Wide&) const = default;
};

template <class T>
void check(const char* label, typename T::value_type element) {
  int wrong = 0;
  for (const std::size_t size : {0, 1, 3, 15, 16, 22, 23, 63, 64, 65, 1000, 50'000}) {
    for (const std::size_t spare : {0, 70}) {
      T&& source = ordinary([&] { return T(size, element); });
      source.reserve(size + spare);
      const std::size_t capacity = source.capacity();
      const auto taken = numatype::make_on<T>(1, std::move(source));
      wrong += *taken != T(size, element) || taken->capacity() != capacity;

      // A vector<bool> has no data(), but its iterator starts with the address.
      const auto first = taken->begin();
      const void* data = nullptr;
      __builtin_memcpy(&data, &first, sizeof data);
      wrong += capacity != 0 && numatype::node_of(data) != 1;
      wrong += reinterpret_cast<std::uintptr_t>(data) % alignof(typename T::value_type) != 0;
      if constexpr (requires { taken->c_str(); }) wrong += taken->c_str()[size] != 0;

      taken->resize(capacity + 1, element);
      wrong += *taken != T(capacity + 1, element);
    }
  }
  std::printf("%s: %d wrong\n", label, wrong);
}

int main() {
  check<std::string>("string", 'x');        // CHECK: string: 0 wrong
  check<std::wstring>("wstring", L'x');     // CHECK: wstring: 0 wrong
  check<std::u8string>("u8string", u8'x');  // CHECK: u8string: 0 wrong
  check<std::u16string>("u16", u'x');       // CHECK: u16: 0 wrong
  check<std::vector<char>>("chars", 'x');   // CHECK: chars: 0 wrong
  check<std::vector<bool>>("bits", true);   // CHECK: bits: 0 wrong
  check<std::vector<Wide>>("wide", {7});    // CHECK: wide: 0 wrong
}
