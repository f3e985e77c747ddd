// A class keeps its buffer however its members' types lead to a pointer into it.
// RUN: %run_everywhere
#include <string_view>

#include "Inputs/elsewhere.hpp"

template <class Pointer>
struct Raw {
  std::vector<float> storage = std::vector<float>(100);
  Pointer start = reinterpret_cast<Pointer>(storage.data());

  bool is_whole() const { return start == static_cast<const void*>(storage.data()); }
};

struct Token {
  std::string_view word;
};

struct Parsed {
  std::vector<char> text = std::vector<char>(100);
  std::unique_ptr<Token> root = std::make_unique<Token>(Token{{text.data(), 10}});
  std::string brief = "brief";

  bool is_whole() const { return root->word.data() == text.data() && brief == "brief"; }
};

/// A container that is not the standard library's.
template <class T>
struct Bag {
  T* items;
};

struct Indexed {
  std::vector<char> text = std::vector<char>(100);
  Bag<Token> index{new Token{{text.data(), 10}}};

  bool is_whole() const { return index.items->word.data() == text.data(); }
};

template <class T>
void move_in(const char* label) {
  const T& alone = placed<T>(1, ordinary([] { return T(); }));
  const auto& all = placed<std::vector<T>>(1, ordinary([] { return std::vector<T>(1); }));
  std::printf("%s: %d %d\n", label, alone.is_whole(), all[0].is_whole());
}

struct Labelled {
  std::vector<float> values = std::vector<float>(100);
  const char* label = "text";
};

struct Child {
  Child* parent;
};

int main() {
  move_in<Raw<void*>>("void");   // CHECK: void: 1 1
  move_in<Raw<char*>>("bytes");  // CHECK: bytes: 1 1
  move_in<Parsed>("owned");      // CHECK: owned: 1 1
  move_in<Indexed>("bag");       // CHECK: bag: 1 1

  show("labelled", placed<Labelled>(1, ordinary([] { return Labelled(); })).values.data());
  // CHECK: labelled: node 1
  using Children = std::vector<std::unique_ptr<Child>>;
  show("children", placed<Children>(1, ordinary([] { return Children(1); })).data());
  // CHECK: children: node 1
}
