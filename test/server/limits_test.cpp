// Placed allocation under RLIMIT_AS and RLIMIT_DATA.
#include <sys/mman.h>

#include <atomic>
#include <barrier>
#include <catch2/catch.hpp>
#include <thread>
#include <utility>

#include "alone.hpp"
#include "forms.hpp"

namespace {

constexpr std::size_t limit_bytes = LIMIT_KIB * kibibyte;

/// The releases of mimalloc between take up to half as much again for a block of 128 KiB.
constexpr std::size_t least_percent_used =
    MIMALLOC_RELEASE < 20100 || MIMALLOC_RELEASE >= 30200 ? 85 : 60;

struct limit {
  int resource;
  const char* usage_field;
};

constexpr limit address_limit{RLIMIT_AS, "VmSize:"};
constexpr limit data_limit{RLIMIT_DATA, "VmData:"};

/// The one limit that the process was started with, or else both.
std::vector<limit> limits_to_try() {
  for (const limit& each : {address_limit, data_limit}) {
    rlimit inherited{};
    getrlimit(each.resource, &inherited);
    if (inherited.rlim_cur == limit_bytes) return {each};
  }
  return {address_limit, data_limit};
}

template <class Body>
void check_under_limits(Body body) {
  for (const limit& each : limits_to_try()) {
    CAPTURE(each.usage_field);
    check_alone([&] {
      set_limit(each.resource, limit_bytes);
      body(each);
    });
  }
}

/// Blocks that are linked through their first bytes, so that keeping them takes no other memory.
class chain {
 public:
  ~chain() {
    while (last_ != nullptr) std::free(std::exchange(last_, *static_cast<void**>(last_)));
  }

  /// False if the block is refused.
  bool extend(int k, std::size_t size) {
    errno = 0;
    void* memory = block_on(k, size).release();
    if (memory == nullptr) {
      require(errno == ENOMEM, "a refusal left errno at %d", errno);
      return false;
    }
    require_on(k, memory);
    *static_cast<void**>(memory) = std::exchange(last_, memory);
    bytes_ += size;
    return true;
  }

  std::size_t bytes() const { return bytes_; }

 private:
  void* last_ = nullptr;
  std::size_t bytes_ = 0;
};

struct workload {
  std::size_t size;
  int node_count;
  int thread_count;

  bool extend_on_each_node(chain& blocks) const {
    for (int k = 0; k < node_count; ++k) {
      if (!blocks.extend(k, size)) return false;
    }
    return true;
  }
};

/// Every page of small blocks becomes resident, so untouched memory takes up most of the limit.
void leave_little_room(const limit& kind) {
  const std::size_t size = limit_bytes - status_bytes(kind.usage_field) - limit_bytes / 5;
  const void* ballast =
      mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(ballast != MAP_FAILED, "cannot map %zu MiB", size / mebibyte);
}

/// Allocates up to the first refusal, frees it all, and returns how much was granted.
std::size_t fill(const limit& kind, const workload& work) {
  std::vector<chain> chains(work.thread_count);
  std::atomic<bool> refused = false;
  std::barrier together(work.thread_count + 1);
  std::vector<std::thread> threads;
  threads.reserve(chains.size());
  for (chain& blocks : chains) {
    threads.emplace_back([&] {
      together.arrive_and_wait();
      if (!work.extend_on_each_node(blocks)) refused = true;
      // Or on a busy machine one thread would take everything before the others ran.
      together.arrive_and_wait();
      while (!refused && work.extend_on_each_node(blocks)) continue;
      refused = true;
    });
  }
  require_under(status_bytes(kind.usage_field), limit_bytes / 2, "in use before any block");
  if (work.size < 4 * kibibyte) {
    leave_little_room(kind);
  } else {
    forbid_huge_pages();
  }
  const std::size_t in_use = status_bytes(kind.usage_field);
  together.arrive_and_wait();
  together.arrive_and_wait();
  for (std::thread& thread : threads) thread.join();

  std::size_t granted = 0;
  for (const chain& blocks : chains) granted += blocks.bytes();
  const std::size_t percent = (in_use + granted) * 100 / limit_bytes;
  require(percent >= least_percent_used,
          "refused with %zu%% of the limit in use, and %zu MiB granted", percent,
          granted / mebibyte);
  return granted;
}

std::size_t room_on(int k, std::size_t size) {
  chain blocks;
  while (blocks.extend(k, size)) continue;
  return blocks.bytes();
}

bool is_refused(const form& way, std::size_t size) {
  errno = 0;
  try {
    return way.allocate(size) == nullptr && way.is_from_malloc && errno == ENOMEM;
  } catch (const std::bad_alloc&) {
    return !way.is_from_malloc;
  }
}

}  // namespace

TEST_CASE("allocation fails only near the limit, and works again after frees", "[limits]") {
  // Each thread takes 2 MiB of addresses on each node, and the small blocks have only 400 MiB.
  const workload work = GENERATE(workload{1024, 1, 1}, workload{1024, 8, 8}, workload{1024, 1, 32},
                                 workload{128 * kibibyte, 8, 1}, workload{mebibyte, 1, 64},
                                 workload{8 * mebibyte, 8, 64}, workload{33 * mebibyte, 1, 1});
  CAPTURE(work.size, work.node_count, work.thread_count);
  check_under_limits([&](const limit& kind) {
    const std::size_t granted = fill(kind, work);
    chain again;
    while (again.bytes() < granted / 4) {
      require(work.extend_on_each_node(again), "only %zu MiB of %zu could be had again",
              again.bytes() / mebibyte, granted / mebibyte);
    }
  });
}

TEST_CASE("at the limit each form fails in its own way, and harms nothing", "[limits]") {
  check_under_limits([](const limit&) {
    forbid_huge_pages();
    const block kept = written_block_on(1, 1000);
    require_on(1, kept.get());
    {
      chain blocks;
      while (blocks.extend(1, 8 * mebibyte)) continue;
      for (const int k : {1, 2}) {
        const numatype::scope on(k);
        for (const form& way : forms) {
          require(is_refused(way, 200 * mebibyte), "%s did not fail as it should", way.name);
        }
        errno = 0;
        require(std::realloc(kept.get(), 200 * mebibyte) == nullptr && errno == ENOMEM,
                "realloc did not fail as it should");
      }
    }
    require(std::count(kept.get(), kept.get() + 1000, 1) == 1000, "realloc harmed its block");
    for (const int k : {1, 2}) use_every_form(k);
  });
}

TEST_CASE("freed blocks of 8 MiB or more make room for other nodes and heaps", "[limits]") {
  const std::size_t size = GENERATE(8 * mebibyte, 50 * mebibyte);
  CAPTURE(size);
  check_under_limits([&](const limit&) {
    forbid_huge_pages();
    for (const int k : {1, 2, numatype::ordinary, numatype::interleaved, 1}) {
      const std::size_t percent = room_on(k, size) * 100 / limit_bytes;
      require(percent >= 85, "node %d got %zu%% of the limit", k, percent);
    }
  });
}

// The releases between keep the addresses of a freed block for its own node.
#if MIMALLOC_RELEASE < 20100 || MIMALLOC_RELEASE >= 30100
TEST_CASE("each node in turn can have what the last one freed", "[limits]") {
  check_under_limits([](const limit& kind) {
    forbid_huge_pages();
    leave_little_room(kind);
    for (int k = 0; k < 12; ++k) {
      chain blocks;
      while (blocks.bytes() < limit_bytes / 8) require(blocks.extend(k, 100'000), "node %d", k);
    }
  });
}
#endif

TEST_CASE("a thread that starts to allocate when not a page is left is refused", "[limits]") {
  check_under_limits([](const limit&) {
    const block earlier = block_on(1, 64);
    std::barrier exhausted(2);
    std::thread latecomer([&] {
      exhausted.arrive_and_wait();
      require_under(room_on(1, 20'000), 8 * mebibyte, "granted");
    });
    constexpr int flags = MAP_PRIVATE | MAP_ANONYMOUS;
    for (std::size_t size = 64 * mebibyte; size >= 4 * kibibyte; size /= 2) {
      while (mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, -1, 0) != MAP_FAILED) continue;
    }
    exhausted.arrive_and_wait();
    latecomer.join();
  });
}
