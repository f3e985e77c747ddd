// audit must compile, and not crash, whatever a class holds. This is built in several dialects.

#include <array>
#include <atomic>
#include <bitset>
#include <chrono>
#include <complex>
#include <cstdio>
#include <cstdlib>
#include <deque>
#include <future>
#include <map>
#include <memory_resource>
#include <mutex>
#include <numatype.hpp>
#include <optional>
#include <set>
#include <stack>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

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

}  // namespace

int main() {
  const auto odd = numatype::make_on<Odd>(1);
  const numatype::audit_report report = numatype::audit(*odd);
  std::puts(report.text().c_str());
  return report && report.blocks() == 17 ? EXIT_SUCCESS : EXIT_FAILURE;
}
