// AArch64 ignores a pointer's top byte. A tag there changes neither whose memory it is, nor how it
// is freed.
#include <malloc.h>

#include <cstdint>
#include <cstdlib>
#include <memory>
#include <vector>

#include "../support/expect.hpp"

namespace {

constexpr int tag_shift = 56;

template <class T>
[[gnu::noinline]] T* tagged(T* pointer) {
  return reinterpret_cast<T*>(reinterpret_cast<std::uintptr_t>(pointer) | 0xa5UL << tag_shift);
}

struct Log {
  virtual ~Log() = default;
  [[gnu::noinline]] virtual void add() { lines.push_back(std::make_unique<int>(1)); }

  std::vector<std::unique_ptr<int>> lines;
};

struct Server {
  numa<Log, 2> log;
};

void expect_owner_on(Log& log, int k, const char* what) {
  tagged(&log)->add();
  expect_on(log.lines.data(), k, what);
  expect_on(log.lines.back().get(), k, what);
}

void free_through_tags(std::size_t size) {
  const numatype::scope on(1);
  void* block = std::malloc(size);
  expect(malloc_usable_size(tagged(block)) == malloc_usable_size(block), "the size of a block");
  block = std::realloc(tagged(block), 3 * size);
  expect(numatype::node_of(block) == 1, "a block that grew");
  std::free(tagged(block));
  ::operator delete(tagged(::operator new(size)));

  for (const std::size_t again : {size, 3 * size}) {
    void* volatile reused = std::malloc(again);
    expect(reinterpret_cast<std::uintptr_t>(reused) >> tag_shift == 0, "a tag that lived on");
    std::free(reused);
  }
}

}  // namespace

int main() {
  const auto on_heap = numatype::make_on<Log>(1);
  expect_owner_on(*on_heap, 1, "an owner on the heap");
  numa<Log, 3> local;
  expect_owner_on(local, 3, "an owner on the stack");

  // As under an allocator that tags each block: the object is tracked by its tagged address.
  void* storage = std::malloc(sizeof(Server));
  Server* server = new (tagged(storage)) Server;
  expect_owner_on(static_cast<Server*>(storage)->log, 2, "a member that was made through a tag");
  server->~Server();
  Log* successor = new (storage) Log;
  successor->add();
  expect_ordinary(successor->lines.data(), "what lies there afterwards");
  successor->~Log();
  std::free(storage);

  for (const std::size_t size : {24, 3000, 200'000, 9'000'000}) free_through_tags(size);
  return finish();
}
