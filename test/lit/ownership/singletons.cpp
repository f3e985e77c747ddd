// A static answers for itself, also behind its accessor.
// RUN: %run
#include <show.hpp>

struct Cache {
  int* cell = nullptr;
  static inline int* shared = nullptr;

  static Cache& meyers() {
    static Cache only;
    return only;
  }
  static Cache* leaked() {
    static Cache* const only = new Cache();
    return only;
  }
  static Cache& placed() {
    static numa<Cache, 2> only;
    return only;
  }
};

Cache plain_global;
numa<Cache, 3> placed_global;

struct User {
  Cache own;
  void work() {
    Cache::meyers().cell = new int();
    Cache::leaked()->cell = new int();
    Cache::placed().cell = new int();
    own.shared = new int();
    Cache& by_reference = plain_global;
    by_reference.cell = new int();
    constexpr Cache* by_pointer = &placed_global;
    [] { by_pointer->cell = new int(); }();
  }
};

int main() {
  (new numa<User, 1>())->work();
  show("meyers", Cache::meyers().cell);   // CHECK: meyers: ordinary
  show("leaked", Cache::leaked()->cell);  // CHECK: leaked: ordinary
  show("placed", Cache::placed().cell);   // CHECK: placed: node 2
  show("static member", Cache::shared);   // CHECK: static member: ordinary
  show("reference", plain_global.cell);   // CHECK: reference: ordinary
  show("pointer", placed_global.cell);    // CHECK: pointer: node 3
}
