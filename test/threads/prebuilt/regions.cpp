#include "regions.hpp"

#include <omp.h>

#include <cstdlib>
#include <cstring>

namespace {

[[gnu::noinline]] void* new_block() { return std::memset(std::malloc(256), 1, 256); }

}  // namespace

void regions::parallel() {
#pragma omp parallel num_threads(4)
  for (int i = omp_get_thread_num(); i < count; i += omp_get_num_threads()) blocks[i] = new_block();
}

void regions::static_loop() {
#pragma omp parallel for num_threads(4)
  for (void*& block : blocks) block = new_block();
}

void regions::dynamic_loop() {
#pragma omp parallel for num_threads(4) schedule(dynamic)
  for (int i = 0; i < count; ++i) blocks[count - 1 - i] = new_block();
}

void regions::sections() {
#pragma omp parallel sections num_threads(2)
  {
#pragma omp section
    for (int i = 0; i < count; i += 2) blocks[i] = new_block();
#pragma omp section
    for (int i = 1; i < count; i += 2) blocks[i] = new_block();
  }
}

void regions::tasks() {
#pragma omp parallel num_threads(4)
#pragma omp single
  for (int i = 0; i < count; ++i) {
#pragma omp task
    blocks[count - 1 - i] = new_block();
  }
}

void regions::nested() {
  omp_set_max_active_levels(2);
#pragma omp parallel for num_threads(2)
  for (int half = 0; half < 2; ++half) {
#pragma omp parallel for num_threads(2)
    for (int i = half; i < count; i += 2) blocks[i] = new_block();
  }
}

void regions::teams() {
#pragma omp teams distribute num_teams(2)
  for (int i = 0; i < count; ++i) blocks[count - 1 - i] = new_block();
}

void on_team(void (*work)(int)) {
#pragma omp parallel num_threads(2)
  work(omp_get_thread_num());
}

long regions::reduction() {
  long sum = 0;
#pragma omp parallel for num_threads(4) reduction(task, + : sum)
  for (int i = 0; i < count; ++i) {
    blocks[i] = new_block();
    sum += i;
  }
  return sum;
}
