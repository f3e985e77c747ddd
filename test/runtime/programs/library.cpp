// A shared library that places memory, and hands it to its host to free.
#include <cstring>
#include <memory>
#include <numathreads.hpp>
#include <numatype/numa.hpp>
#include <vector>

namespace {

struct journal {
  std::vector<int> entries;
  char* summary = nullptr;

  void add() { entries.push_back(1); }
  void summarise() {
    summary = strdup(numatype::node_of(entries.data()) == 1 ? "placed" : "ordinary");
  }
};

}  // namespace

extern "C" char* describe_placement() {
  const auto placed = std::make_unique<numa<journal, 1>>();
  thread_numa<1>([&] { placed->add(); }).join();
  placed->summarise();
  const bool agree = numatype::node_of(placed->summary) == numatype::node_of(placed.get());
  return agree ? placed->summary : strdup("partly placed");
}
