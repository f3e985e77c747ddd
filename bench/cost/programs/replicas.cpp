// Times the ways to read shared data, in nanoseconds a read.
#include <atomic>
#include <barrier>
#include <cstdio>
#include <memory>
#include <numatype.hpp>
#include <thread>

#include "cost/placement.hpp"
#include "stopwatch.hpp"

namespace {

struct table {
  long value = 1;
};

/// The compiler must believe that `source` has changed before each read, and can hoist nothing.
template <class Source, class Read>
[[gnu::noinline]] double time_reads(const Source& source, long reads, Read read) {
  long sum = 0;
  const bench::stopwatch watch;
  for (long i = 0; i < reads; ++i) {
    asm volatile("" : : "r"(&source) : "memory");
    sum += read(source);
  }
  const double seconds = watch.seconds();
  cost::require(sum == reads, "a read gave the wrong value");
  return seconds * 1e9 / static_cast<double>(reads);
}

template <class Source, class Read>
double time_two_readers(const Source& source, Read read) {
  constexpr long reads = 1'000'000;
  std::barrier start(2);
  std::atomic<double> total = 0;
  const auto reader = [&](int index) {
    numatype::pin_this_thread(numatype::spread::dense, index);
    start.arrive_and_wait();
    total += time_reads(source, reads, read);
  };
  std::thread first(reader, 0);
  std::thread second(reader, 1);
  first.join();
  second.join();
  return total / 2;
}

}  // namespace

int main() {
  const std::atomic<std::shared_ptr<const table>> shared = std::make_shared<const table>();
  const table* const plain = shared.load().get();
  const numatype::replicated<table> copies;
  cost::require_placed(&*copies, numatype::this_node());

  constexpr long reads = 20'000'000;
  const auto follow = [](const auto& pointer) { return pointer->value; };
  const double pointer = time_reads(plain, reads, follow);
  const double arrow = time_reads(copies, reads, follow);
  const double load = time_two_readers(shared, [](const auto& from) { return from.load()->value; });
  const auto take = [](const auto& from) { return from.snapshot()->value; };
  const double alone = time_reads(copies, reads / 20, take);
  const double snapshot = time_two_readers(copies, take);
  std::printf(R"({"pointer": %f, "arrow": %f, "load": %f, "alone": %f, "snapshot": %f})", pointer,
              arrow, load, alone, snapshot);
}
