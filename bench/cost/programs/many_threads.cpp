// 64 threads fill and churn maps of strings on 8 nodes. The arguments are how many entries a thread
// has, and over how many nodes it spreads them.
#include <barrier>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <string>
#include <thread>
#include <vector>

#include "cost/placement.hpp"
#include "cost/programs/peak_memory.hpp"
#include "random.hpp"

namespace {

constexpr int thread_count = 64;
constexpr int node_count = 8;

class shard {
 public:
  void put(std::uint64_t key, std::size_t length) { values_[key] = std::string(length, 'x'); }
  [[nodiscard]] const void* any_block() const { return &*values_.begin(); }

 private:
  std::map<std::uint64_t, std::string> values_;
};

std::shared_ptr<shard> make_shard([[maybe_unused]] int node) {
#ifdef COST_PLACEABLE
  std::shared_ptr<shard> made = numatype::make_on<shard>(node);
  made->put(0, 0);
  cost::require_placed(made->any_block(), node);
  return made;
#else
  return std::make_shared<shard>();
#endif
}

void work(int thread, std::uint64_t entries, int spread, std::barrier<>& all_full) {
  std::vector<std::shared_ptr<shard>> shards(spread);
  for (int i = 0; i < spread; ++i) shards[i] = make_shard((thread + i) % node_count);
  bench::random_stream random(thread);
  for (std::uint64_t i = 0; i < 4 * entries; ++i) {
    const std::uint64_t key = random.below(entries);
    const std::size_t least = std::size_t{16} << random.below(5);
    shards[key % shards.size()]->put(key, least + random.below(least));
  }
  all_full.arrive_and_wait();
}

}  // namespace

int main(int argc, char** argv) {
  cost::require(argc == 3, "expected two arguments: entries and nodes, for each thread");
  const std::uint64_t entries = std::strtoull(argv[1], nullptr, 10);
  const int spread = static_cast<int>(std::strtol(argv[2], nullptr, 10));
  std::barrier all_full(thread_count);
  {
    std::vector<std::jthread> threads(thread_count);
    for (int i = 0; i < thread_count; ++i) {
      threads[i] = std::jthread(work, i, entries, spread, std::ref(all_full));
    }
  }
  std::printf("{\"peak_kib\": %ld}\n", cost::peak_resident_kib());
}
