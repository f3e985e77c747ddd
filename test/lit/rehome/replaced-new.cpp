// The program's own operator new makes the block that its operator delete will get. It may throw.
// RUN: %run_everywhere
#include <cstdlib>

#include "Inputs/elsewhere.hpp"

constexpr std::size_t header = 16;
volatile bool refuses = false;
volatile long live = 0;

[[gnu::noinline]] void* operator new(std::size_t size) {
  if (refuses) throw std::bad_alloc();
  live = live + 1;
  return static_cast<char*>(std::malloc(header + size)) + header;
}

[[gnu::noinline]] void operator delete(void* block) noexcept {
  if (block == nullptr) return;
  live = live - 1;
  std::free(static_cast<char*>(block) - header);
}

void operator delete(void* block, std::size_t) noexcept { operator delete(block); }

void take(const char* label, bool refused) {
  std::string& to = placed<std::string>(1);
  std::string&& from = ordinary_text();
  const long before = live;
  refuses = refused;
  to = std::move(from);
  refuses = false;
  std::printf("%ld more, %zu long, ", live - before, to.size());
  show(label, to.data());
}

int main() {
  take("granted", false);  // CHECK: 0 more, 100 long, granted: node 1
  take("refused", true);   // CHECK: 0 more, 100 long, refused: ordinary
}
