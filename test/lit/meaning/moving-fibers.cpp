// A fiber that goes on in another thread uses that thread's caches, and restores its current node.
// RUN: %cxx -O2 -c -DPREBUILT %s -o %t.o
// RUN: %numatype_cxx -O2 %s %t.o %libs -o %t && %t | FileCheck %s
#include <ucontext.h>

struct Pauser {
  int* kept = nullptr;
  ucontext_t fiber, scheduler;
  void pause();
};

#ifdef PREBUILT
void Pauser::pause() { swapcontext(&fiber, &scheduler); }
#else
#include <pthread.h>
#include <sys/mman.h>

#include <show.hpp>

constexpr int moves = 50;
constexpr std::size_t stack_size = 1 << 20;

struct Worker {
  Pauser* pauser = nullptr;
  int* block = nullptr;
  int misplaced = 0;

  void run() {
    for (int i = 0; i < moves; ++i) {
      for (int j = 0; j < 3; ++j) {
        delete block;
        block = new int(j);
        misplaced += numatype::node_of(block) != 1;
      }
      pauser->pause();
    }
  }
};

Worker* worker;

void* map_stack() {
  return mmap(nullptr, stack_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

void* resume(void*) {
  swapcontext(&worker->pauser->scheduler, &worker->pauser->fiber);
  return nullptr;
}

int main() {
  worker = new numa<Worker, 1>();
  Pauser* pauser = worker->pauser = new numa<Pauser, 2>();
  getcontext(&pauser->fiber);
  pauser->fiber.uc_stack = {map_stack(), 0, stack_size};
  pauser->fiber.uc_link = &pauser->scheduler;
  makecontext(&pauser->fiber, [] { worker->run(); }, 0);

  for (int i = 0; i <= moves; ++i) {
    // Its thread-locals are on that stack, so any later use of them faults.
    void* stack = map_stack();
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstack(&attributes, stack, stack_size);
    pthread_t thread;
    pthread_create(&thread, &attributes, resume, nullptr);
    pthread_join(thread, nullptr);
    mprotect(stack, stack_size, PROT_NONE);
  }
  std::printf("%d misplaced\n", worker->misplaced);  // CHECK: 0 misplaced
}
#endif
