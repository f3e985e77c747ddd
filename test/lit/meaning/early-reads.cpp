// An owner is never read out of memory that is gone. Each object here dies by losing its page.
// RUN: %run
#include <sys/mman.h>

#include <coroutine>
#include <cstdio>
#include <numatype.hpp>
#include <string>
#include <utility>

struct Node {
  Node* next = nullptr;
  std::string text;
};

template <class T>
T* on_own_page(T value) {
  return new (mmap(nullptr, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) T(value);
}

void* doomed;
bool is_alive = false;
[[gnu::noinline]] void kill() { mprotect(doomed, 4096, PROT_NONE); }
[[gnu::noinline]] Node* fail() { throw 0; }

struct Killer {
  ~Killer() { kill(); }
};

struct Suspended {
  struct promise_type {
    Suspended get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<> handle;
};

struct Holder {
  Node* tree;

  void before_a_throw() {
    kill();
    Node* fresh = new Node();
    fail();
    tree->next = fresh;
  }
  void throwing_right_side() {
    kill();
    tree->next = fail();
  }
  void same_expression() { kill(), tree->next = fail(); }
  void after_a_destructor() {
    {
      const Killer killer;
      tree->next = nullptr;
    }
    tree->next = fail();
  }
  void in_a_handler() {
    try {
      tree = tree->next;
      kill();
      fail();
    } catch (int) {
      tree->next = fail();
    }
  }
  void second_round() {
    for (int round = 0; round < 2; ++round) {
      tree->next = round == 0 ? new Node() : fail();
      kill();
    }
  }
  void through_a_binding() {
    auto& [bound] = *this;
    kill();
    std::string text(40, 'b');
    if (is_alive) bound->text = std::move(text);
  }
  void through_a_capture() {
    kill();
    [this] { tree->next = fail(); }();
  }
  void through_a_captured_reference() {
    Node*& pointer = tree;
    const auto later = [&] { pointer->next = fail(); };
    kill();
    later();
  }
  void after_no_real_use() {
    kill();
    (void)__builtin_constant_p(tree);
    tree->next = fail();
  }
  void after_a_callee() {
    tree->next = nullptr;
    [] { const Killer killer; }();
    tree->next = fail();
  }
  Suspended coroutine() {
    std::string text(40, 'c');
    if (is_alive) tree->text = std::move(text);
    co_return;
  }
  void while_suspended() {
    const Suspended task = coroutine();
    kill();
    task.handle.resume();
  }
};

// Its instances share their last statement.
struct Shared : Holder {
  template <class Before>
  void in_a_template() {
    (void)Before();
    tree->next = fail();
  }
};

// Nothing is read before the program has come to it.
[[gnu::noinline]] void unlock_and_use(Holder& locked) {
  mprotect(&locked, 4096, PROT_READ);
  locked.tree->next = new Node();
}

[[gnu::noinline]] void never_use(Holder& dead) {
  Node* volatile fresh = new Node();
  if (is_alive) dead.tree->next = fresh;
}

int survived = 0;

template <class Action>
void attempt(Action action) {
  try {
    action();
  } catch (int) {
  }
  ++survived;
}

template <class Lambda>
void call_doomed(Lambda lambda) {
  Lambda* stored = on_own_page(lambda);
  doomed = stored;
  attempt([&] { (*stored)(); });
}

int main() {
  Node* node = new numa<Node, 1>();
  node->next = node;
  for (const auto method :
       {&Holder::before_a_throw, &Holder::throwing_right_side, &Holder::same_expression,
        &Holder::after_a_destructor, &Holder::in_a_handler, &Holder::second_round,
        &Holder::through_a_binding, &Holder::through_a_capture,
        &Holder::through_a_captured_reference, &Holder::after_a_callee,
        &Holder::after_no_real_use, &Holder::while_suspended}) {
    node->next = node;
    Holder* holder = on_own_page(Holder{node});
    doomed = holder;
    attempt([&] { (holder->*method)(); });
  }
  Shared* shared = on_own_page(Shared{{node}});
  doomed = shared;
  attempt([&] { shared->in_a_template<int>(); });
  attempt([&] { shared->in_a_template<Killer>(); });

  attempt([&] { never_use(*shared); });
  attempt([&] { unlock_and_use(*shared); });

  call_doomed([&] {
    kill();
    std::string text(40, 'r');
    if (is_alive) node->text = std::move(text);
  });
  call_doomed([node] {
    kill();
    node->next = fail();
  });
  std::printf("survived %d\n", survived);  // CHECK: survived 18
}
