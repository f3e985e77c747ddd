// numa<T,k> has T's size and T's traits, in every version of the language.
// RUN: %verify -Wall -Wextra -std=c++17
// RUN: %verify -Wall -Wextra
// RUN: %verify -Wall -Wextra -std=c++23
// expected-no-diagnostics
#include <array>
#include <atomic>
#include <functional>
#include <mutex>
#include <numatype/numa.hpp>
#include <string>
#include <vector>

template <class T, class N = numa<T, 1>>
constexpr bool is_like() {
  return sizeof(N) == sizeof(T) && alignof(N) == alignof(T) &&
         std::is_trivially_copyable_v<N> == std::is_trivially_copyable_v<T> &&
         std::is_trivially_destructible_v<N> == std::is_trivially_destructible_v<T> &&
         std::is_default_constructible_v<N> == std::is_default_constructible_v<T> &&
         std::is_copy_constructible_v<N> == std::is_copy_constructible_v<T> &&
         std::is_copy_assignable_v<N> == std::is_copy_assignable_v<T> &&
         std::is_nothrow_move_constructible_v<N> == std::is_nothrow_move_constructible_v<T> &&
         std::is_convertible_v<N&, T&>;
}

template <class... Types>
constexpr bool all_are_like = (is_like<Types>() && ...);

struct Empty {};
struct Point {
  double x, y;
};
struct Sealed final {
  explicit Sealed(int count);
  std::vector<int> rows;
};
struct Shape {
  virtual ~Shape();
};
struct Diamond : virtual Shape {};
struct Nested {
  numa<std::string, 2> first;
};
union Word {
  long integer;
  double real;
};
enum class State : char { idle };

static_assert(all_are_like<Empty, Point, Sealed, Shape, Diamond, Nested, Word, State>);
static_assert(all_are_like<int, const int, bool, char*, void (*)(), int Point::*, const Sealed>);
static_assert(all_are_like<std::string, std::mutex, std::atomic<int*>, std::function<void()>>);
static_assert(sizeof(numa<int[3], 1>) == sizeof(int[3]));

static_assert(!std::is_convertible_v<int, numa<Sealed, 1>>);
static_assert(!std::is_convertible_v<double, numa<Point, 1>>);
static_assert(!std::is_constructible_v<numa<Point, 1>, std::string>);
static_assert(!std::is_default_constructible_v<std::hash<numa<Point, 1>>>);

constexpr numa<Point, 1> point{1, 2};
static_assert(point.y == 2);
constexpr numa<int, 1> zero;
static_assert(zero == 0);
constexpr numa<std::array<double, 2>, 1> elided{1, 2};
static_assert(elided[1] == 2);
