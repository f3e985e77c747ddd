// oneTBB: containers that allocate from tbbmalloc, and one pool of workers for all the shards.
#include <tbb/concurrent_hash_map.h>
#include <tbb/concurrent_queue.h>
#include <tbb/concurrent_unordered_map.h>
#include <tbb/concurrent_vector.h>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <tbb/tbb_allocator.h>

#include <vector>

#include "measure/shards.hpp"

constexpr int count = 2000;

class Containers {
 public:
  void add(int id) {
    decltype(names_)::accessor entry;
    names_.insert(entry, id);
    entry->second = text_of(id, 40);
    scores_.emplace(id, scramble(id));
    log_.push_back(id);
    pending_.push(id);
  }

  digest sum() const {
    digest result = pending_.unsafe_size();
    for (const auto& [id, name] : names_) result += digest_of(name) * scores_.at(id);
    for (const digest id : log_) result += scramble(id);
    return result;
  }

 private:
  tbb::concurrent_hash_map<int, std::string> names_;
  tbb::concurrent_unordered_map<int, digest> scores_;
  tbb::concurrent_vector<digest> log_;
  tbb::concurrent_queue<digest> pending_;
};

class Table {
 public:
  /// The workers fill a local of the calling thread's.
  digest load(int batch) {
    std::vector<std::string> rows(count);
    tbb::parallel_for(0, count, [&](int i) {
      std::string row = text_of(batch * count + i, 300);
      rows[i] = std::move(row);
      std::this_thread::yield();  // Or on a busy machine the caller does it all.
    });
    batches_.push_back(std::move(rows));

    digest result = 0;
    for (const std::string& row : batches_.back()) result = scramble(result) + digest_of(row);
    return result;
  }

 private:
  std::vector<std::vector<std::string>> batches_;
};

int main() {
  using allocator = tbb::tbb_allocator<int>;
  require(allocator::allocator_type() == allocator::scalable, "tbbmalloc is in use");
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 4);
  tbb::task_arena arena(4);

  const auto fill = [&](Containers& containers, int batch) {
    arena.execute([&] {
      tbb::parallel_for(batch * count, (batch + 1) * count, [&](int id) { containers.add(id); });
    });
    return containers.sum();
  };
  const auto load = [&](Table& table, int batch) {
    return arena.execute([&] { return table.load(batch); });
  };
  bool holds = measure<Containers>("oneTBB's containers", in_rounds(fill));
  holds &= measure<Table>("oneTBB's `parallel_for`", in_rounds(load));
  return !holds;
}
