#pragma once

#include <cstdint>
#include <forward_list>
#include <utility>
#include <vector>

#include "harness/census.hpp"
#include "random.hpp"

namespace bench {

/// A chained hash table with a fixed number of buckets. It knows nothing of NUMA.
template <class Value>
class hash_table {
 public:
  /// Empties the table.
  void reset(std::uint64_t buckets) {
    buckets_.clear();
    buckets_.resize(buckets);
    size_ = 0;
  }

  [[nodiscard]] std::uint64_t size() const { return size_; }

  /// The key must be new.
  Value& insert(std::uint64_t key, Value value) {
    ++size_;
    return buckets_[bucket_of(key)].emplace_front(key, std::move(value)).second;
  }

  [[nodiscard]] const Value* find(std::uint64_t key) const {
    for (const auto& entry : buckets_[bucket_of(key)]) {
      if (entry.first == key) return &entry.second;
    }
    return nullptr;
  }

  Value* find(std::uint64_t key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

  /// Calls `visit(key, value)` for each entry.
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (const auto& chain : buckets_) {
      for (const auto& entry : chain) visit(entry.first, entry.second);
    }
  }

  void survey(census& blocks) const {
    blocks.add_elements(buckets_);
    for (const auto& chain : buckets_) {
      for (const auto& entry : chain) blocks.add_object(entry);
    }
  }

 private:
  [[nodiscard]] std::uint64_t bucket_of(std::uint64_t key) const {
    return scramble(key) % buckets_.size();
  }

  std::vector<std::forward_list<std::pair<std::uint64_t, Value>>> buckets_;
  std::uint64_t size_ = 0;
};

}  // namespace bench
