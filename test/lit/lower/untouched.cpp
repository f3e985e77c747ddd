// A function that cannot allocate compiles to the same instructions with and without the plugin.
// DEFINE: %{level} =
// DEFINE: %{functions} = _ZN5Index4findEi,_ZN5Index7look_upEPKc,_ZN5Index6removeEi
// DEFINE: %{listing} = %{level} -ffunction-sections -c %s -o %t.o && llvm-objdump -r --disassemble-symbols=%{functions} %t.o
// DEFINE: %{compare} = %cxx %{listing} > %t.plain && %numatype_cxx %{listing} > %t.rewritten && diff %t.plain %t.rewritten && FileCheck %s < %t.rewritten
// REDEFINE: %{level} = -O0
// RUN: %{compare}
// REDEFINE: %{level} = -O2
// RUN: %{compare}
#include <map>
#include <mutex>
#include <string_view>
#include <unordered_map>

struct Node {
  int key;
  Node *left, *right;
};
struct Shape {
  virtual int area() const = 0;
};

struct Index {
  Node* root;
  Shape* shape;
  std::mutex mutex;
  std::map<int, int> ordered;
  std::unordered_map<std::string_view, int> hashed;

  Node* find(int key);
  int look_up(const char* name);
  void remove(int key);
};

// CHECK: <_ZN5Index4findEi>:
Node* Index::find(int key) {
  Node* node = root;
  while (node && node->key != key) node = key < node->key ? node->left : node->right;
  return node;
}

// CHECK: <_ZN5Index7look_upEPKc>:
int Index::look_up(const char* name) {
  const std::lock_guard lock(mutex);
  return ordered.at(hashed.find(name)->second) + shape->area();
}

// CHECK: <_ZN5Index6removeEi>:
void Index::remove(int key) {
  ordered.erase(key);
  delete root;
}
