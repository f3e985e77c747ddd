// A least-recently-used cache of strings, which about half of the requests miss.
#include <cstddef>
#include <cstdint>
#include <list>
#include <string>
#include <unordered_map>
#include <utility>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

class lru_cache {
 public:
  using entry = std::pair<std::uint64_t, std::string>;

  const std::string* get(std::uint64_t key) {
    const auto found = index_.find(key);
    if (found == index_.end()) return nullptr;
    entries_.splice(entries_.begin(), entries_, found->second);
    return &found->second->second;
  }

  void put(std::uint64_t key, std::string value) {
    if (entries_.size() == capacity) {
      index_.erase(entries_.back().first);
      entries_.pop_back();
    }
    entries_.emplace_front(key, std::move(value));
    index_[key] = entries_.begin();
  }

  [[nodiscard]] const std::list<entry>& entries() const { return entries_; }

 private:
  static constexpr std::size_t capacity = 1024;

  std::list<entry> entries_;
  std::unordered_map<std::uint64_t, std::list<entry>::iterator> index_;
};

class cached_pages : public workload {
 public:
  std::uint64_t round() override {
    std::uint64_t digest = 0;
    for (int i = 0; i < 1000; ++i) {
      const std::uint64_t key = random_.below(2048);
      if (const std::string* page = cache_.get(key)) {
        digest += page->size();
      } else {
        cache_.put(key, std::string(20 + (key % 200), 'x'));
      }
    }
    return digest;
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found;
    for (const auto& entry : cache_.entries()) {
      found.push_back(&entry);
      found.push_back(entry.second.data());
    }
    return found;
  }

 private:
  bench::random_stream random_{1};
  lru_cache cache_;
};

}  // namespace

const factory linked_workload = factory_of<cached_pages>();

}  // namespace cost
