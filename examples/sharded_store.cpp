// A key-value store with one shard on each logical node, and a thread beside each shard. One shard
// then moves to another physical node while its thread goes on reading it.

#include <atomic>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <memory>
#include <numatype.hpp>
#include <optional>
#include <string>
#include <thread>
#include <unordered_map>
#include <vector>

// Plain C++: nothing here knows about nodes.
class Shard {
 public:
  void put(const std::string& key, const std::string& value) {
    Entry& entry = index_[key];
    entry.value = value;
    ++entry.version;
  }

  std::optional<std::string> get(const std::string& key) const {
    const auto found = index_.find(key);
    if (found == index_.end()) return std::nullopt;
    return found->second.value;
  }

 private:
  struct Entry {
    std::string value;
    long version = 0;
  };

  std::unordered_map<std::string, Entry> index_;
};

// With more shards than the machine has nodes, some share one.
constexpr int shard_count = 4;
constexpr int key_count = 20'000;

int shard_of(const std::string& key) { return std::hash<std::string>()(key) % shard_count; }
std::string key_number(int i) { return "user:" + std::to_string(i); }
std::string value_of(const std::string& key) { return "the profile, in some detail, of " + key; }

void load(Shard& shard, int k) {
  for (int i = 0; i < key_count; ++i) {
    const std::string key = key_number(i);
    if (shard_of(key) == k) shard.put(key, value_of(key));
  }
}

bool is_intact(const Shard& shard, int k) {
  for (int i = 0; i < key_count; ++i) {
    const std::string key = key_number(i);
    if (shard_of(key) == k && shard.get(key) != value_of(key)) return false;
  }
  return true;
}

bool is_in_place(const Shard& shard, int k) {
  const numatype::audit_report report = numatype::audit(shard);
  std::cout << report << " (physical node " << numatype::physical_node(k) << ")\n";
  return static_cast<bool>(report);
}

bool move_while_reading(const Shard& shard, int k, int physical) {
  std::atomic<bool> moved = false;
  bool intact = true;
  std::thread reader = numatype::start_thread(k, [&] {
    do {
      intact = is_intact(shard, k);
    } while (intact && !moved);
  });
  const numatype::remap_result result = numatype::remap(k, physical);
  moved = true;
  reader.join();

  std::cout << "Moved " << result.moved_bytes / 1024 << " KiB of shard " << k
            << " to physical node " << physical << "; " << result.failed_bytes / 1024
            << " KiB stayed behind\n";
  return intact;
}

int main() {
  std::vector<std::unique_ptr<Shard>> shards;
  std::vector<std::thread> loaders;
  for (int k = 0; k < shard_count; ++k) {
    shards.push_back(numatype::make_on<Shard>(k));
    loaders.push_back(numatype::start_thread(k, load, std::ref(*shards[k]), k));
  }
  for (std::thread& loader : loaders) loader.join();

  bool ok = true;
  for (int k = 0; k < shard_count; ++k) ok &= is_in_place(*shards[k], k);
  ok &= move_while_reading(*shards[0], 0, numatype::physical_node(1));
  ok &= is_in_place(*shards[0], 0);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
