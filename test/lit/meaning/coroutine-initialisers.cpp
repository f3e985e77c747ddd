// The `this` of a default member initialiser is not that of the coroutine that runs it.
// RUN: %run
#include <coroutine>
#include <memory>
#include <show.hpp>
#include <vector>

struct Eager {
  struct promise_type {
    Eager get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

struct Draft {
  std::vector<std::unique_ptr<int>> cells;
  int* newest = cells.emplace_back(std::make_unique<int>(7)).get();
};

struct Book {
  int* page = nullptr;
};

Eager write(Book& book) {
  const Draft draft{};
  book.page = new int(*draft.newest);
  co_return;
}

int main() {
  numa<Book, 1>& book = *new numa<Book, 1>();
  write(book);
  show("page", book.page);          // CHECK: page: node 1
  std::printf("%d\n", *book.page);  // CHECK: 7
}
