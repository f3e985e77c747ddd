// A completion handler keeps the very buffer that it captured, since an operation points into it.
// RUN: %run_everywhere
#include <functional>
#include <span>

#include "Inputs/elsewhere.hpp"

struct Connection {
  void send(std::vector<int>&& values) {
    pending = values;
    on_sent = [this, values = std::move(values)]() mutable {
      std::printf("still there: %d\n", pending.data() == values.data());
      sent = std::move(values);
    };
  }

  std::span<const int> pending;
  std::function<void()> on_sent;
  std::vector<int> sent;
};

int main() {
  Connection& connection = placed<Connection>(1);
  connection.send(ordinary_numbers());
  connection.on_sent();                       // CHECK: still there: 1
  show("moved out", connection.sent.data());  // CHECK: moved out: node 1
}
