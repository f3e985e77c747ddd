// A guarded call may go to a function that the loader chooses, under LTO too.
// REQUIRES: x86-64
// RUN: %run
// RUN: %run_with(-O2 -flto -fuse-ld=lld)
#include <show.hpp>

struct Shelf {
  int* kept = nullptr;
};

[[gnu::target_clones("avx2", "default")]] void refill(Shelf* shelf) { shelf->kept = new int; }

int main() {
  Shelf* volatile shelf = new numa<Shelf, 1>();
  refill(shelf);
  show("kept", shelf->kept);  // CHECK: kept: node 1
}
