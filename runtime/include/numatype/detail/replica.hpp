// One node's copy of one version of a replicated<T>, and the count of who holds it.
//
// The count is split into lanes, so that the readers of a node seldom write one cache line. The
// writer holds each lane once while the version is current. A lane that has fallen to zero stays
// there, and the copy is destroyed when the last one does.
//
// A reader may find a replica, and be delayed for any time before it takes hold. So the counts are
// not freed with the copy, but kept for a later version, and a reader must check what it has got.
//
// All this is inline, so that ThreadSanitizer sees the atomics.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <numatype/make_on.hpp>
#include <numatype/nodes.hpp>
#include <utility>

namespace numatype::detail {

inline constexpr std::size_t cache_line_size = 64;

template <class T>
class replica_pool;

template <class T>
class replica {
 public:
  static constexpr unsigned lane_count = 16;

  struct retire {
    void operator()(replica* old) const noexcept {
      for (unsigned lane = 0; lane < lane_count; ++lane) old->let_go(lane);
    }
  };

  /// The writer's hold.
  using current = std::unique_ptr<replica, retire>;

  replica(replica_pool<T>& pool, int k) noexcept : pool_(pool), k_(k) {}

  /// Only while it is held.
  const T* value() const noexcept { return value_.get(); }

  bool try_to_hold(unsigned lane) noexcept {
    std::atomic<std::size_t>& holds = lanes_[lane].holds;
    for (std::size_t seen = holds.load(std::memory_order_relaxed); seen != 0;) {
      // Acquire, to see the value and the generation of whichever version opened the lane.
      if (holds.compare_exchange_weak(seen, seen + 1, std::memory_order_acquire,
                                      std::memory_order_relaxed)) {
        return true;
      }
    }
    return false;
  }

  void hold_again(unsigned lane) noexcept {
    lanes_[lane].holds.fetch_add(1, std::memory_order_relaxed);
  }

  /// Both steps release and acquire, so that every read of the copy comes before its destruction.
  void let_go(unsigned lane) noexcept {
    if (lanes_[lane].holds.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    if (open_lanes_.fetch_sub(1, std::memory_order_acq_rel) == 1) close();
  }

 private:
  friend replica_pool<T>;

  struct alignas(cache_line_size) lane_count_line {
    std::atomic<std::size_t> holds{0};
  };

  void open(std::unique_ptr<T> value) noexcept {
    value_ = std::move(value);
    open_lanes_.store(lane_count, std::memory_order_relaxed);
    for (lane_count_line& lane : lanes_) lane.holds.store(1, std::memory_order_release);
  }

  [[gnu::noinline]] void close() noexcept {
    value_.reset();
    pool_.take_back(*this);
  }

  std::unique_ptr<T> value_;
  replica_pool<T>& pool_;
  replica* next_spare_ = nullptr;
  int k_;
  std::atomic<unsigned> open_lanes_{0};
  lane_count_line lanes_[lane_count];
};

/// Makes replicas, and keeps those that have closed. It lives until the last has, since a snapshot
/// may outlive its replicated<T>.
template <class T>
class replica_pool {
 public:
  struct abandon {
    void operator()(replica_pool* pool) const noexcept { pool->lose_user(); }
  };

  replica_pool() = default;
  replica_pool(const replica_pool&) = delete;
  replica_pool& operator=(const replica_pool&) = delete;

  ~replica_pool() {
    for (int k = 0; k < logical_node_limit; ++k) {
      while (const replica<T>* spare = take_spare(k)) delete spare;
    }
  }

  /// One thread at a time.
  typename replica<T>::current copy_to(int k, const T& source) {
    std::unique_ptr<T> value = make_on<T>(k, source);
    replica<T>* made = take_spare(k);
    if (made == nullptr) made = make_on<replica<T>>(k, *this, k).release();
    users_.fetch_add(1, std::memory_order_relaxed);
    made->open(std::move(value));
    return typename replica<T>::current(made);
  }

  void take_back(replica<T>& closed) noexcept {
    std::atomic<replica<T>*>& top = spares_[closed.k_];
    closed.next_spare_ = top.load(std::memory_order_relaxed);
    while (!top.compare_exchange_weak(closed.next_spare_, &closed)) {
    }
    lose_user();
  }

 private:
  /// Only one thread takes, so the top cannot leave and come back in between.
  replica<T>* take_spare(int k) noexcept {
    replica<T>* top = spares_[k].load();
    while (top != nullptr && !spares_[k].compare_exchange_weak(top, top->next_spare_)) {
    }
    return top;
  }

  void lose_user() noexcept {
    if (users_.fetch_sub(1, std::memory_order_acq_rel) == 1) delete this;
  }

  alignas(cache_line_size) std::atomic<std::size_t> users_{1};
  std::atomic<replica<T>*> spares_[logical_node_limit]{};
};

}  // namespace numatype::detail
