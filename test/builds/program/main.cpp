// The combined program, which every kind of build compiles and runs. It is valid C++17.
#include <memory>
#include <numatype.hpp>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "../../support/expect.hpp"
#include "library.hpp"

namespace {

constexpr int books = 50;

#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
constexpr bool sanitized = true;
#else
constexpr bool sanitized = false;
#endif

void expect_placed(const void* block, int k, const char* what) {
  if (k == numatype::ordinary || sanitized) {
    expect_ordinary(block, what);
  } else {
    expect_on(block, k, what);
  }
}

void stock_and_check(Library& library, int k) {
  stock(&library, books);
  const std::string summary = library.summary();
  expect(summary == "a library that holds 50 books", "summary");
  expect_ordinary(summary.data(), "result of a const method");
  expect(library.checksum() == 3L * books * (books - 1) / 2, "checksum");
  library.visit_blocks([k](const void* block, const char* what) { expect_placed(block, k, what); });
}

numa<Library, 3> global_library;

void check_each_kind_of_storage() {
  const auto on_heap = std::make_unique<numa<Library, 1>>();
  expect_placed(on_heap.get(), 1, "the object itself");
  stock_and_check(*on_heap, 1);

  numa<Library, 2> local;
  stock_and_check(local, 2);
  stock_and_check(global_library, 3);
  stock_and_check(*numatype::make_on<Library>(2), 2);
  stock_and_check(*std::make_unique<Library>(), numatype::ordinary);
}

void check_from_another_node() {
  numa<Library, 1> library;
  thread_numa<2> worker([&] { stock_and_check(library, 1); });
  worker.join();
}

void check_parallel_loop() {
  std::vector<std::unique_ptr<Library>> libraries(4);
#ifdef _OPENMP
#pragma omp parallel for num_threads(4)
#endif
  for (int k = 0; k < 4; ++k) {
    libraries[k] = numatype::make_on<Library>(k);
    libraries[k]->tag(std::string(30, 'p'), k);
    stock_and_check(*libraries[k], k);
  }
}

void check_exception() {
#ifdef __cpp_exceptions
  numa<std::vector<std::string>, 1> names;
  try {
    names.reserve(names.max_size() + 1);
    expect(false, "reserve throws");
  } catch (const std::length_error&) {
    expect_ordinary(std::make_unique<int>().get(), "allocation after an exception");
  }
#endif
}

// The sanitizer builds must find these, in memory that would otherwise be placed.
void plant_bug(std::string_view bug) {
  numa<std::vector<int>, 1> numbers(4);
  volatile int* const first = numbers.data();
  if (bug == "overflow") first[numbers.size()] = 1;
  if (bug == "race") {
    thread_numa<1> writer([first] { *first = 1; });
    *first = 2;
    writer.join();
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc > 1) plant_bug(argv[1]);
  check_each_kind_of_storage();
  check_from_another_node();
  check_parallel_loop();
  check_exception();
  return finish();
}
