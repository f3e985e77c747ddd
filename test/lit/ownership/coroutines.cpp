// An owner holds across a suspension, and a resumer keeps its own.
// RUN: %run_everywhere
#include <coroutine>
#include <show.hpp>
#include <string>
#include <vector>

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

struct Message : std::suspend_always {
  std::string await_resume() { return std::string(40, 'm'); }
};

struct Connection {
  std::string last;
  std::vector<std::string> all;
};

Connection* current(Connection* connection) { return connection; }

Task serve(Connection* connection) {
  connection->last = co_await Message();
  current(connection)->all.push_back(co_await Message() + co_await Message());
  std::string built = co_await Message();
  built += built;
  connection->all.push_back(std::move(built));
}

int main() {
  Connection* connection = new numa<Connection, 2>();
  const Task task = serve(connection);
  while (!task.handle.done()) {
    task.handle.resume();
    show("resumer", new int());  // CHECK-COUNT-4: resumer: ordinary
  }
  task.handle.destroy();
  show("stored", connection->last.data());      // CHECK: stored: node 2
  show("argument", connection->all[0].data());  // CHECK: argument: node 2
  show("local", connection->all[1].data());     // CHECK: local: node 2

  serve(connection).handle.destroy();
  show("abandoned", new int());  // CHECK: abandoned: ordinary
}
