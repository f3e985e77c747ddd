// A method that is a coroutine grows its object each time it is resumed, from whichever thread.
#include <coroutine>
#include <cstdlib>
#include <string>
#include <vector>

#include "../../support/check.hpp"
#include "numathreads.hpp"
#include "numatype.hpp"

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  std::coroutine_handle<promise_type> handle;
};

struct NextMessage : std::suspend_always {
  std::string await_resume() { return std::string(60, 'm'); }
};

struct Connection {
  std::vector<std::string> replies, messages;
  Task serve(int count) {
    for (int i = 0; i < count; ++i) {
      replies.emplace_back(60, 'r');
      messages.push_back(co_await NextMessage());
    }
  }
};

int main() {
  numa<Connection, 2>* connection = new numa<Connection, 2>();
  Task task = connection->serve(10);
  for (int i = 0; i < 5; ++i) {
    task.handle.resume();
    std::vector<int> bookkeeping(100, i);
    expect_on(bookkeeping.data(), 0, "resumer's buffer");
  }
  thread_numa<3> finisher([&] {
    while (!task.handle.done()) task.handle.resume();
  });
  finisher.join();
  task.handle.destroy();

  expect(connection->replies.size() == 10 && connection->messages.size() == 10, "size");
  expect_on(connection->messages.data(), 2, "vector");
  for (const std::string& reply : connection->replies) expect_on(reply.data(), 2, "reply");
  for (const std::string& text : connection->messages) expect_on(text.data(), 2, "awaited message");
  delete connection;
  return finish();
}
