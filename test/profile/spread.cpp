// Replicas and stripes, with known traffic and strays. The argument names one.
#include <atomic>
#include <cstdlib>
#include <memory>
#include <numatype.hpp>
#include <numeric>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace {

constexpr std::size_t cell_count = 2 << 20;
constexpr int passes = 20;

using cells = std::vector<long>;
template <class T>
using striped_vector = std::vector<T, NumaAllocator<T, numatype::striped>>;

std::atomic<long> total;

/// The threads are left to the model to place.
template <class Work>
void on_every_node(Work work) {
  std::vector<std::thread> threads(numatype::node_count());
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      for (int pass = 0; pass < passes; ++pass) work();
    });
  }
  for (std::thread& thread : threads) thread.join();
}

template <class Table>
void read_everywhere(const Table& table) {
  on_every_node([&] { total += std::accumulate(table->begin(), table->end(), 0L); });
}

template <class Array>
void update_parts() {
  Array array(4 * cell_count);
  on_every_node([&] {
    const auto [begin, end] = numatype::stripe(array.size(), numatype::this_node());
    for (std::size_t i = begin; i < end; ++i) ++array[i];
  });
  total += array.back();
}

struct Server {
  numatype::replicated<std::string> table{std::size_t{1} << 20, 't'};
  numatype::per_node<std::string> pools{std::size_t{1} << 20, 'p'};
  striped_vector<char> large = striped_vector<char>(4 << 20);
  striped_vector<char> small = striped_vector<char>(100);
};

[[gnu::noinline]] void keep(std::string& to, std::string& from) { to.swap(from); }

}  // namespace

int main(int /*argc*/, char** argv) {
  const std::string_view name = argv[1];
  if (name == "table") read_everywhere(std::make_unique<cells>(cell_count, 1));
  if (name == "replicated") read_everywhere(numatype::replicated<cells>(cell_count, 1));
  if (name == "array") update_parts<cells>();
  if (name == "striped") update_parts<striped_vector<long>>();
  if (name == "members") {
    const auto server = std::make_unique<numa<Server, 1>>();
    std::exit(EXIT_SUCCESS);
  }
  if (name == "stray") {
    static std::string elsewhere(1 << 20, 'e');
    striped_vector<std::string> rows(1 << 18);
    keep(rows.back(), elsewhere);
    std::exit(EXIT_SUCCESS);
  }
}
