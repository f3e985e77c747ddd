// The census finds misses whose size is known, whichever way their blocks are freed.
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <vector>

#include "../support/expect.hpp"
#include "measure/census.hpp"

constexpr std::size_t part = 1 << 20;

struct alignas(256) Aligned {
  char bytes[part] = {1};
};

/// Four parts that are written, and one that is never resident.
struct Parts {
  std::vector<std::vector<char>> small{part / 1024, std::vector<char>(1024, 1)};
  std::unique_ptr<char[]> array = std::make_unique<char[]>(part);
  std::unique_ptr<Aligned> aligned = std::make_unique<Aligned>();
  void* from_c = std::memset(std::malloc(part), 1, part);
  std::unique_ptr<char[]> untouched{new char[64 * part]};

  ~Parts() { std::free(from_c); }
};

static bool is_near(double bytes, double parts) { return std::abs(bytes / part - parts) < 0.2; }

static void check_beside(std::unique_ptr<Parts> other, bool is_missed) {
  auto placed = numatype::make_on<Parts>(1);
  const census found = take_census(
      [&] {
        placed.reset();
        other.reset();
      },
      numatype::physical_node(1));
  std::size_t missed = 0;
  for (const miss& each : found.misses) missed += each.bytes;

  expect(is_near(found.bytes / 2.0, 4), "all the parts are counted");
  expect(is_near(missed, is_missed ? 4 : 0), "the other object is the miss");
  expect(found.bytes_in_place + missed == found.bytes, "each byte is in place or missed");
}

int main() {
  check_beside(std::make_unique<Parts>(), true);
  check_beside(numatype::make_on<Parts>(1), false);
  check_beside(numatype::make_on<Parts>(2),
               numatype::physical_node(1) != numatype::physical_node(2));
  return failures == 0 ? 0 : finish();  // The tally would break into the table.
}
