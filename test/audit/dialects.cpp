// audit must compile, find each stray, and not crash, whatever a class holds. This is built with
// each standard library, without RTTI, and without the plugin.

#include <array>
#include <atomic>
#include <bitset>
#include <chrono>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <forward_list>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <memory_resource>
#include <mutex>
#include <numatype.hpp>
#include <optional>
#include <set>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <variant>
#include <vector>

#include "garbage.hpp"
#include "hidden_parts.hpp"

namespace {

std::string text() { return std::string(100, 'x'); }

enum class Colour : char { red };
struct Empty {};
struct Undefined;

struct [[gnu::packed]] Packed {
  char tag = 0;
  std::unique_ptr<int>* pointer = nullptr;
  int numbers[2] = {};
};

struct Hostile final {
  void operator&() const = delete;
  void begin() const {}
  static int get() { return 0; }
  std::string name = text();
};

struct Scalars {
  Colour colour = Colour::red;
  Colour narrow : 2;
  bool flag : 1;
  int : 3;
  long double real = 0;
  wchar_t letter = L'x';
  std::nullptr_t null = nullptr;
  volatile int changing = 0;
  volatile int* volatile register_address = nullptr;
  const wchar_t* wide = L"wide";
  std::string Hostile::* member = &Hostile::name;
  void (Hostile::*method)() const = &Hostile::begin;
  std::string (&function)() = text;
  int (*row)[4] = nullptr;
  Undefined** handles = nullptr;
  [[no_unique_address]] Empty nothing;
};

struct Odd {
  Scalars scalars{};
  Packed packed;
  Hostile hostile;
  const std::string grid[2][1] = {{text()}, {text()}};
  std::array<std::string, 0> none;
  std::tuple<> unit;
  std::tuple<const int&, std::string> tied{zero, text()};
  std::pair<const std::string, Empty> pair{text(), {}};
  std::variant<std::monostate, const std::string> either{std::in_place_index<1>, text()};
  std::optional<const std::vector<int>> maybe{std::in_place, 3};
  std::stack<std::string, std::vector<std::string>> stack{{text()}};
  std::multiset<int> set{1, 1};
  std::u32string wide = std::u32string(50, U'x');
  std::vector<bool> bits = std::vector<bool>(500);
  std::pmr::vector<int> pooled{1, 2, 3};
  std::unique_ptr<int, void (*)(void*)> c_block{static_cast<int*>(std::malloc(4)), std::free};
  std::unique_ptr<int[]> numbers = std::make_unique<int[]>(4);
  std::bitset<100> flags;
  std::complex<double> complex;
  std::chrono::seconds timeout{};
  std::atomic<void*> cookie{nullptr};
  std::atomic_flag busy = ATOMIC_FLAG_INIT;
  std::once_flag once;
  std::mutex mutex;
  std::future<int> pending;
  std::map<int, int>::iterator cursor;
  static constexpr int zero = 0;
};

#ifdef NUMATYPE_DETAIL_PLUGIN
constexpr bool has_tables = true;
#else
constexpr bool has_tables = false;
#endif

int failures = 0;

void expect(bool holds, const numatype::audit_report& report) {
  if (!holds) std::printf("unexpected: %s\n", report.text().c_str());
  failures += static_cast<int>(!holds);
}

struct Containers {
  std::vector<std::string> vector{50, text()};
  std::deque<std::string> deque{500, text()};
  std::list<std::string> list{50, text()};
  std::forward_list<std::string> forward{50, text()};
  std::map<int, std::string> map{{1, text()}, {2, text()}, {3, text()}};
  std::unordered_map<int, std::string> hashed{{1, text()}, {2, text()}, {3, text()}};
  std::shared_ptr<std::string> shared = std::make_shared<std::string>(text());
  std::unique_ptr<std::string[]> array{new std::string[2]{text(), text()}};
  std::optional<std::string> optional = text();
  std::variant<int, std::string> variant = text();
  std::tuple<int, std::string> tuple{0, text()};
  std::vector<bool> bits = std::vector<bool>(500);
  std::function<void()> callback;
};

void find_each_stray() {
  const auto all = numatype::make_on<Containers>(1);
  all->deque.erase(all->deque.begin(), all->deque.begin() + 200);
  std::size_t count = 0, bytes = 0;
  for (std::string* member :
       {&all->vector.back(), &all->deque.front(), &all->deque.back(), &all->list.back(),
        &*std::next(all->forward.begin(), 49), &all->map.at(1), &all->map.at(3), &all->hashed.at(2),
        all->shared.get(), &all->array[1], &*all->optional, std::get_if<1>(&all->variant),
        &std::get<1>(all->tuple)}) {
    const auto stray = numatype::make_on<std::string>(2, 100, 'y');
    member->swap(*stray);
    ++count;
    bytes += member->capacity() + 1;
  }
  const numatype::audit_report report = numatype::audit(*all);
  expect(report.misplaced_blocks() == count && report.misplaced_bytes() == bytes, report);
  // Templates cannot see a hash table's buckets.
  expect(report.complete() == has_tables, report);

  all->callback = [] {};
  expect(!numatype::audit(*all).complete(), report);
}

void follow_into_another_unit() {
  const auto parts = numatype::make_on<HiddenParts>(1);
  parts->take(*numatype::make_on<std::string>(2, 100, 'y'),
              *numatype::make_on<std::string>(2, 100, 'y'));
  const numatype::audit_report report = numatype::audit(*parts);
  expect(report.complete() == has_tables && report.misplaced_blocks() == (has_tables ? 2 : 0),
         report);
}

void survive_garbage() {
  // Without tables the containers' own iterators run, and an endless one takes seconds to stop.
  for (unsigned seed = 0; seed < (has_tables ? 20 : 1); ++seed) {
    const garbage junk(seed);
    const auto pointer = numatype::make_on<Containers*>(1, junk.as<Containers>());
    const numatype::audit_report report = numatype::audit(pointer);
    expect(!report.complete(), report);
  }
}

}  // namespace

int main() {
  const auto odd = numatype::make_on<Odd>(1);
  const numatype::audit_report report = numatype::audit(*odd);
  expect(report && report.blocks() == 17, report);

  find_each_stray();
  follow_into_another_unit();
  survive_garbage();
  return failures == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
