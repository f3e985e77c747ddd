// What an object may point into stays where it is, whether it is moved or is an element.
// RUN: %run_everywhere
#include <optional>
#include <string_view>

#include "Inputs/elsewhere.hpp"

struct Bytes {
  std::vector<char> data = std::vector<char>(100);
};

struct Message {
  Bytes bytes;
  std::optional<std::string_view> header = std::string_view(bytes.data.data(), 10);

  bool is_whole() const { return header->data() == bytes.data.data(); }
};

struct Link {
  Link* next = this;
  std::string name = long_text();
};

struct Throws : Message {
  Throws() = default;
  Throws(Throws&& other) : Message(std::move(other)) { throw 1; }
};

struct Connection {
  char* cursor;
};

struct Request {
  std::string body = long_text();
  Connection* from = nullptr;
  std::shared_ptr<Connection> shared;
};

int main() {
  const auto message = [] { return Message(); };
  Message& constructed = placed<Message>(1, ordinary(message));
  Message& assigned = placed<Message>(2) = ordinary(message);
  std::printf("moved: %d %d\n", constructed.is_whole(), assigned.is_whole());  // CHECK: moved: 1 1
  std::swap(constructed, assigned);
  std::printf("swapped: %d\n", constructed.is_whole());  // CHECK: swapped: 1

  auto& all = placed<std::vector<Message>>(1, ordinary([] { return std::vector<Message>(1); }));
  all.resize(100);
  std::printf("element: %d\n", all[0].is_whole());  // CHECK: element: 1

  auto& links = placed<std::vector<Link>>(1, ordinary([] { return std::vector<Link>(1); }));
  std::printf("linked: %d\n", links[0].next == &links[0]);  // CHECK: linked: 1
  show("name", links[0].name.data());                       // CHECK: name: node 1

  try {
    placed<Throws>(1, ordinary([] { return Throws(); }));
  } catch (int) {
    std::puts("thrown");  // CHECK: thrown
  }
  show("no such pointer", placed<Request>(1, ordinary([] { return Request(); })).body.data());
  // CHECK: no such pointer: node 1
}
