// Classes that restrict how they are constructed, copied, assigned or destroyed.
#include <atomic>
#include <initializer_list>
#include <memory>
#include <mutex>
#include <type_traits>
#include <utility>
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

class Uncopyable {
 public:
  Uncopyable() {}
  std::vector<int> rows = std::vector<int>(50, 1);

 private:
  Uncopyable(const Uncopyable&);
  Uncopyable& operator=(const Uncopyable&);
};

struct MoveOnly {
  std::unique_ptr<int> cell = std::make_unique<int>(7);
};

struct TwoConstructors {
  std::vector<int> rows;
  explicit TwoConstructors(int count) : rows(count, 1) {}
  TwoConstructors(std::initializer_list<int> values) : rows(values) {}
};

struct ProtectedDestructor {
  std::vector<int> rows = std::vector<int>(50, 1);

 protected:
  ~ProtectedDestructor() = default;
};

static_assert(!std::is_copy_constructible_v<numa<Uncopyable, 1>>);
static_assert(!std::is_copy_constructible_v<numa<MoveOnly, 1>>);
static_assert(std::is_nothrow_move_constructible_v<numa<MoveOnly, 1>>);
static_assert(!std::is_convertible_v<int, numa<TwoConstructors, 1>>);

int main() {
  auto uncopyable = std::make_unique<numa<Uncopyable, 1>>();
  expect_on(uncopyable->rows.data(), 1, "private copy operations");

  numa<MoveOnly, 2> source;
  numa<MoveOnly, 2> target = std::move(source);
  expect(!source.cell && *target.cell == 7, "moved");
  expect_on(target.cell.get(), 2, "move-only");

  numa<TwoConstructors, 3> counted(5), listed{5};
  expect(counted.rows.size() == 5 && listed.rows.size() == 1, "constructor chosen");
  expect_on(counted.rows.data(), 3, "explicit constructor");
  expect_on(listed.rows.data(), 3, "initializer_list constructor");

  numa<ProtectedDestructor, 1> mixin;
  expect_on(mixin.rows.data(), 1, "protected destructor");

  auto counter = std::make_unique<numa<std::atomic<long>, 2>>(40);
  auto mutex = std::make_unique<numa<std::mutex, 3>>();
  {
    std::lock_guard<std::mutex> lock(*mutex);
    *counter = counter->load() + 1;
    ++*counter;
  }
  expect(*counter == 42, "atomic's value");
  expect_on(counter.get(), 2, "atomic");
  expect_on(mutex.get(), 3, "mutex");
  return finish();
}
