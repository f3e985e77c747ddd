// An owner is never read out of an object that the program itself would leave alone.
// RUN: %run
#include <sys/mman.h>

#include <cstdio>
#include <initializer_list>

struct Node {
  Node* next = nullptr;
  void grow() { next = new Node(); }
};

struct Session {
  Node* tree;

  void vanish() { munmap(this, sizeof(*this)); }

  [[gnu::noinline]] Node* on_one_path(bool keep) {
    if (!keep) vanish();
    Node* fresh = new Node();
    if (keep) tree->next = fresh;
    return fresh;
  }
  [[gnu::noinline]] Node* after_a_return(bool keep) {
    if (!keep) vanish();
    Node* fresh = new Node();
    if (!keep) return fresh;
    tree->next = fresh;
    return fresh;
  }
  [[gnu::noinline]] Node* after_the_store(bool /*keep*/) {
    Node local;
    tree->next = local.next;
    vanish();
    local.grow();
    return local.next;
  }
};

int main() {
  int made = 0;
  for (const auto method :
       {&Session::on_one_path, &Session::after_a_return, &Session::after_the_store}) {
    auto* session = static_cast<Session*>(
        mmap(nullptr, sizeof(Session), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    session->tree = new Node();
    made += (session->*method)(false) != nullptr;
  }
  std::printf("made %d\n", made);  // CHECK: made 3
}
