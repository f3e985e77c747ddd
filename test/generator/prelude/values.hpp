// Values that print every step of their lives.
#pragma once

#include <cstdio>
#include <string>
#include <utility>

[[gnu::noinline]] inline unsigned show(const char* event, unsigned number) {
  std::printf("%s%u ", event, number);
  return number;
}

inline unsigned step(unsigned number) { return show("s", number); }
[[gnu::noinline]] inline unsigned mix(unsigned a, unsigned b) {
  return show("m", (a * 31 + b) % 1000);
}
inline bool odd(unsigned number) { return number % 2 == 1; }
[[gnu::noinline]] inline std::string label(unsigned number) {
  return std::string(16 + number % 16, 'x');
}

/// False, but no compiler can tell.
inline bool never() {
  static const volatile bool answer = false;
  return answer;
}

struct Failure {
  unsigned number;
};

[[gnu::noinline]] inline unsigned require(bool holds, unsigned number = 0) {
  if (!holds) throw Failure{show("throw", number)};
  return number;
}

inline unsigned risky(unsigned number) { return require(number % 4 != 0, number); }

/// Owns heap memory, so that whatever makes or copies one is rewritten.
class Value {
 public:
  Value(unsigned number = 1) : number_(new unsigned(show("+", number))) {}
  [[gnu::noinline]] Value(const Value& other) : number_(new unsigned(show("copy", other.get()))) {}
  [[gnu::noinline]] Value(Value&& other) noexcept : number_(std::exchange(other.number_, nullptr)) {
    show("move", get());
  }
  [[gnu::noinline]] ~Value() {
    show("-", get());
    delete number_;
  }

  Value& operator=(Value other) {
    show("=", other.get());
    std::swap(number_, other.number_);
    return *this;
  }
  [[gnu::noinline]] Value& operator+=(const Value& other) {
    return *this = mix(get(), other.get());
  }
  Value operator+(const Value& other) const { return mix(get(), other.get()); }
  Value& operator<<(unsigned number) { return *this += number; }
  Value operator[](unsigned number) const { return mix(get(), number); }

  Value twice() const& { return *this + *this; }
  Value twice() && { return std::move(*this += *this); }
  unsigned get() const { return number_ != nullptr ? *number_ : 0; }

 private:
  unsigned* number_;
};

inline unsigned peek(const Value& value) { return show("p", value.get()); }

struct Pair {
  Value first;
  Value second = step(2);
};
