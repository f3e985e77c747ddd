// A unit that places something pops and pushes blocks itself.
// REQUIRES: x86-64
// RUN: %ir | FileCheck %s --check-prefix=IR
// RUN: %ir -Os | FileCheck %s --check-prefix=CALLS
// RUN: %ir -DPLACES_NOTHING | FileCheck %s --check-prefix=CALLS
// CALLS: define {{.*}} @_ZN4Pool7take_64Ev
// CALLS-NOT: GOTTPOFF
// CALLS: define {{.*}} @_Z4givePv
// RUN: %run
#include <cstddef>
#include <new>

struct Pool {
  void* block = nullptr;
  ~Pool() {}
  [[gnu::noinline]] void take_64();
  [[gnu::noinline]] void take(std::size_t size);
};

// IR-LABEL: define {{.*}} @_ZN4Pool7take_64Ev
// IR: GOTTPOFF
void Pool::take_64() { block = ::operator new(64); }

// IR-LABEL: define {{.*}} @_ZN4Pool4takeEm
// IR: GOTTPOFF
void Pool::take(std::size_t size) { block = ::operator new(size); }

// IR-LABEL: define {{.*}} @_Z7give_64Pv
// IR: GOTTPOFF
[[gnu::noinline]] void give_64(void* block) { ::operator delete(block, 64); }
[[gnu::noinline]] void give(void* block) { ::operator delete(block); }

#ifndef PLACES_NOTHING
#include <malloc.h>

#include <cstring>
#include <set>
#include <show.hpp>
#include <vector>

bool is_on(const void* block, int k) { return numatype::node_of(block) == k; }

int main() {
  Pool* pools[] = {new numa<Pool, 1>(), new numa<Pool, 2>()};

  int wrong = 0;
  for (int round = 0; round < 3; ++round) {
    for (std::size_t size = 0; size <= 9000; ++size) {
      Pool& pool = *pools[size / 3 % 2];
      pool.take(size);
      wrong += malloc_usable_size(pool.block) < size || !is_on(pool.block, 1 + size / 3 % 2);
      std::memset(pool.block, 0xff, size);
      give(pool.block);
    }
  }
  std::printf("of every size: %d wrong\n", wrong);  // CHECK: of every size: 0 wrong

  // Far more than a list holds, freed in turn to two nodes.
  for (int round = 0; round < 5; ++round) {
    std::vector<void*> blocks;
    for (int i = 0; i < 50'000; ++i) {
      pools[i % 2]->take_64();
      wrong += !is_on(pools[i % 2]->block, 1 + i % 2);
      blocks.push_back(pools[i % 2]->block);
    }
    wrong += std::set(blocks.begin(), blocks.end()).size() != blocks.size();
    for (void* block : blocks) give_64(block);
  }
  std::printf("in batches: %d wrong\n", wrong);  // CHECK-NEXT: in batches: 0 wrong

  // glibc forgives a wrong size, so programs have them.
  for (int i = 0; i < 1000; ++i) {
    pools[0]->take(16);
    give_64(pools[0]->block);
    pools[0]->take_64();
    wrong += malloc_usable_size(pools[0]->block) < 64;
    give_64(pools[0]->block);
  }
  std::printf("wrongly sized: %d wrong\n", wrong);  // CHECK-NEXT: wrongly sized: 0 wrong

  struct Outer {
    numa<Pool, 3> inner;
  };
  Pool& inner = (new numa<Outer, 1>())->inner;
  inner.take_64();
  show("nested", inner.block);  // CHECK-NEXT: nested: node 3

  Pool* ordinary = new Pool;
  ordinary->take_64();
  show("ordinary", ordinary->block);  // CHECK-NEXT: ordinary: ordinary
  give_64(ordinary->block);
  give(nullptr);
}
#endif
