// The result of a generated coroutine. It starts suspended.
#pragma once

#include <coroutine>
#include <utility>

#include "poison.hpp"
#include "values.hpp"

/// `Storage` may give the frame an `operator new`.
template <class Storage>
class BasicTask {
 public:
  struct promise_type : Storage {
    BasicTask get_return_object() { return BasicTask(Handle::from_promise(*this)); }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(Value value) {
      yielded = std::move(value);
      return {};
    }
    void return_void() { show("return", 0); }
    void unhandled_exception() { show("unhandled", 0); }

    Value yielded;
  };

  BasicTask(BasicTask&& other) noexcept : handle_(std::exchange(other.handle_, nullptr)) {}
  [[gnu::noinline]] ~BasicTask() {
    if (handle_) handle_.destroy();
  }

  /// Runs to the next suspension, and gives what was last yielded.
  [[gnu::noinline]] Value resume() {
    if (!handle_.done()) handle_.resume();
    return handle_.promise().yielded;
  }

  [[gnu::noinline]] void finish() {
    while (!handle_.done()) resume();
  }

 private:
  using Handle = std::coroutine_handle<promise_type>;

  explicit BasicTask(Handle handle) : handle_(handle) {}

  Handle handle_;
};

struct OnHeap {};

using Task = BasicTask<OnHeap>;
using MortalTask = BasicTask<Mortal>;
