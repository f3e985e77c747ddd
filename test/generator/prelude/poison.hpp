// Makes any read of dead memory fault, even one whose result is never followed.
#pragma once

#include <sys/mman.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>

/// An object of a derived class has pages of its own, which nothing can read once it is deleted.
struct Mortal {
  [[gnu::noinline]] static void* operator new(std::size_t size) {
    void* pages = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED) give_up("mmap");
    return pages;
  }

  /// The pages stay mapped, so that no later object takes their address.
  [[gnu::noinline]] static void operator delete(void* pages, std::size_t size) {
    if (mprotect(pages, size, PROT_NONE) != 0) give_up("mprotect");
  }

 private:
  [[noreturn]] static void give_up(const char* call) {
    std::perror(call);
    std::abort();
  }
};

/// Leaves wild pointers where the next call will have the variables that it has yet to initialise.
[[gnu::noinline]] inline void poison_stack() {
  volatile unsigned long words[512];
  for (volatile unsigned long& word : words) word = 0xa5a5'a5a5'a5a5'a5a0;
}
