// Which mappings are placed, and which are left alone.
#include <dlfcn.h>
#include <fcntl.h>
#include <pthread.h>

#include <cerrno>
#include <memory>
#include <thread>
#include <vector>

#include "pages.hpp"

namespace {

class Slab {
 public:
  ~Slab() { munmap(first, size); }

  void grow() { second = map(size); }

  std::vector<int>& add_row() {
    auto* row = new (first) std::vector<int>(100);
    row->resize(1000);
    return *row;
  }

  std::size_t size = 4 * page;
  char* first = map(size);
  char* second = nullptr;
};

void owners_decide() {
  numa<Slab, 1> local;
  const auto made = numatype::make_on<Slab>(2);
  Slab plain;
  local.grow();
  made->grow();
  plain.grow();
  expect_on(made->add_row().data(), 2, "what an object in a slab owns");
  expect_ordinary(plain.add_row().data(), "what an object in an ordinary slab owns");
  expect_pages_on(local.first, local.size, 1, "a constructor's mapping");
  expect_pages_on(local.second, local.size, 1, "a method's mapping");
  expect_pages_on(made->second, made->size, 2, "a mapping of make_on's object");
  expect_pages_ordinary(plain.first, plain.size, "an ordinary object's mapping");
  expect_pages_ordinary(plain.second, plain.size, "an ordinary object's later mapping");

  const numatype::scope on{3};
  const auto ordinary = numatype::make_on<Slab>(numatype::ordinary);
  ordinary->grow();
  expect_pages_ordinary(ordinary->second, ordinary->size, "an ordinary object's, under a scope");
}

void kinds_of_mapping() {
  expect_pages_on(map_on(1, 2 * page, MAP_SHARED | MAP_ANONYMOUS), 2 * page, 1, "shared");
  expect_pages_on(map_on(2, 2 * page, anonymous | MAP_POPULATE), 2 * page, 2, "populated");
  expect_pages_on(map_on(3, page + 1), 2 * page, 3, "a size that is not whole pages");
  expect(policy_at(map(page)).mode == MPOL_DEFAULT, "the thread's policy after MAP_POPULATE");
  expect_pages_ordinary(map_on(1, page, anonymous | MAP_STACK), page, "a stack");

  char* spread = map_on(numatype::interleaved, page);
  expect(policy_at(spread).mode == MPOL_INTERLEAVE, "an interleaved mapping");
  expect(node_owned_at(spread) == numatype::interleaved, "what an interleaved mapping owns");

  const int file = memfd_create("file", 0);
  expect(ftruncate(file, page) == 0, "a file is made");
  const numatype::scope on{1};
  void* of_file = mmap(nullptr, page, read_write, MAP_SHARED, file, 0);
  expect_pages_ordinary(static_cast<char*>(of_file), page, "a file");
  expect_pages_on(static_cast<char*>(mmap64(nullptr, page, read_write, anonymous, -1, 0)), page, 1,
                  "mmap64");
}

void reserved_then_used() {
  constexpr std::size_t size = std::size_t{64} << 30;
  const auto reserve = [] {
    const numatype::scope on{2};
    return static_cast<char*>(mmap(nullptr, size, PROT_NONE, anonymous | MAP_NORESERVE, -1, 0));
  };
  char* plain = map(page);
  char* reserved = reserve();
  char* last = reserved + size - page;
  mprotect(last, page, read_write);
  expect_pages_on(last, page, 2, "the end of a vast mapping");
  expect_pages_ordinary(plain, page, "beside a vast mapping");
  munmap(reserved, size);
  expect_pages_ordinary(map(page, anonymous | MAP_FIXED_NOREPLACE, last), page, "after it");
}

void the_system_maps_for_everyone() {
  const numatype::scope on{1};
  std::thread([] {
    const char local = 0;
    expect(!numatype::node_of(&local) && policy_at(&local).mode == MPOL_DEFAULT,
           "a thread's stack");
  }).join();
  const void* function = dlsym(dlopen("libc.so.6", RTLD_NOW), "puts");
  expect_ordinary(function, "a library");
}

void a_thread_on_a_placed_mapping() {
  constexpr std::size_t size = 1 << 20;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, map_on(1, size), size);
  const auto run = [](void*) -> void* {
    alignas(std::string) char local[sizeof(std::string)];
    expect(node_owned_at(local) == numatype::ordinary, "a local on a placed stack");
    const numatype::scope on{2};
    expect(node_owned_at(local) == 2, "a local on a placed stack, under a scope");
    return nullptr;
  };
  pthread_t thread;
  pthread_create(&thread, &attributes, run, nullptr);
  pthread_join(thread, nullptr);
}

void errors_are_the_kernels() {
  char* placed = map_on(1, 2 * page);
  const numatype::scope on{1};
  errno = EDOM;
  char* grown = static_cast<char*>(mremap(map(page), page, 64 * page, MREMAP_MAYMOVE));
  expect(munmap(grown, 64 * page) == 0 && errno == EDOM, "success leaves errno alone");

  expect(map(0) == MAP_FAILED && errno == EINVAL, "no bytes");
  expect(map(std::size_t{1} << 62) == MAP_FAILED && errno == ENOMEM, "too many bytes");
  expect(map(SIZE_MAX, anonymous | MAP_FIXED, placed) == MAP_FAILED && errno == ENOMEM,
         "all bytes");
  expect(map(page, anonymous | MAP_FIXED_NOREPLACE, placed) == MAP_FAILED && errno == EEXIST,
         "an address that is taken");
  expect(munmap(placed + 1, page) == -1 && errno == EINVAL, "munmap of an odd address");
  expect(munmap(placed, 0) == -1 && errno == EINVAL, "munmap of no bytes");
  expect(munmap(placed, std::size_t{1} << 62) == -1 && errno == EINVAL, "munmap of too many");
  expect(mremap(placed, page, 4 * page, 0) == MAP_FAILED && errno == ENOMEM, "no room to grow");
  expect(mremap(placed, page, 0, 0) == MAP_FAILED && errno == EINVAL, "mremap to no bytes");
  expect_pages_on(placed, 2 * page, 1, "after calls that failed");
}

}  // namespace

int main() {
  char* early = map(page);
  owners_decide();
  expect_pages_ordinary(early, page, "a mapping from before anything was placed");
  kinds_of_mapping();
  reserved_then_used();
  the_system_maps_for_everyone();
  a_thread_on_a_placed_mapping();
  errors_are_the_kernels();
  return finish();
}
