// Closures that can die while they run.
#pragma once

#include <utility>

#include "poison.hpp"

template <class Closure>
struct MortalClosure : Mortal {
  explicit MortalClosure(Closure given) : closure(std::move(given)) {}
  Closure closure;
};

/// A `std::function<void()>` whose closure is mortal.
class Callback {
 public:
  Callback() = default;
  Callback(const Callback&) = delete;
  ~Callback() { reset(); }

  template <class Closure>
  void set(Closure closure) {
    using Held = MortalClosure<Closure>;
    held_ = new Held(std::move(closure));
    call_ = [](void* held) { static_cast<Held*>(held)->closure(); };
    destroy_ = [](void* held) { delete static_cast<Held*>(held); };
  }

  [[gnu::noinline]] void operator()() const { call_(held_); }

  [[gnu::noinline]] void reset() {
    if (held_ != nullptr) destroy_(std::exchange(held_, nullptr));
  }

 private:
  void* held_ = nullptr;
  void (*call_)(void*) = nullptr;
  void (*destroy_)(void*) = nullptr;
};
