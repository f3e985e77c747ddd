// The current version of a replicated<T>: a replica on each physical node, and for each logical
// node the nearest of them.
//
// One store, of the generation, publishes a version to all nodes, so no reader sees time go back.
// The generation's lowest bit picks one of two tables, and the writer fills the other. A reader
// keeps a replica only if the generation is the same after it has taken hold as before it looked.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <numatype/detail/map_watcher.hpp>
#include <numatype/detail/replica.hpp>
#include <numatype/this_node.hpp>
#include <stdexcept>
#include <thread>

namespace numatype::detail {

template <class T>
class replica_set : map_watcher {
 public:
  /// Keeps other writers out.
  class turn {
   public:
    explicit turn(replica_set& set) : set_(set) {
      if (set.is_writer()) {
        fail<std::logic_error>("numatype: replicated::update: called inside its own update");
      }
      set.writing_.lock();
      set.writer_.store(std::this_thread::get_id());
    }

    ~turn() {
      set_.stop_writing();
      set_.catch_up();
    }

    turn(const turn&) = delete;
    turn& operator=(const turn&) = delete;

   private:
    replica_set& set_;
  };

  explicit replica_set(const T& value) : map_watcher{&on_map_change} {
    publish(value);
    watch_map(*this);
    on_map_change(*this);
  }

  ~replica_set() { unwatch_map(*this); }

  replica_set(const replica_set&) = delete;
  replica_set& operator=(const replica_set&) = delete;

  const T* value_on(int k) const noexcept { return values_[k + 1].load(std::memory_order_acquire); }

  const T* nearest_value() const noexcept {
    const T* known = values_[known_node_plus_one()].load(std::memory_order_acquire);
    return __builtin_expect(known != nullptr, 1) ? known : value_on(find_this_node());
  }

  /// It goes round again only if a whole update has been published meanwhile.
  replica<T>* hold(int k, unsigned lane) const noexcept {
    for (;;) {
      const std::uint64_t seen = generation_.load(std::memory_order_acquire);
      replica<T>* found = tables_[seen % 2][k].load(std::memory_order_acquire);
      if (!found->try_to_hold(lane)) continue;
      if (generation_.load(std::memory_order_relaxed) == seen) return found;
      found->let_go(lane);
    }
  }

  /// Needs a turn.
  void publish(const T& value) {
    version fresh;
    add_missing_copies(fresh, value);
    const std::uint64_t next = generation_.load(std::memory_order_relaxed) + 1;
    point_at(fresh, next);
    generation_.store(next, std::memory_order_release);
    current_.swap(fresh);
  }

  template <class Visit>
  void for_each_copy(Visit visit) const {
    for (int k = 0; k < logical_node_limit; ++k) {
      if (current_[k]) visit(*current_[k]->value(), k);
    }
  }

 private:
  using version = std::array<typename replica<T>::current, logical_node_limit>;

  static node_mask nodes_of(const version& copies) noexcept {
    node_mask nodes = 0;
    for (int k = 0; k < logical_node_limit; ++k) nodes |= copies[k] ? mask_of(k) : 0;
    return nodes;
  }

  void add_missing_copies(version& copies, const T& value) {
    const node_mask missing = nodes_left_out(nodes_of(copies));
    for (int k = 0; k < logical_node_limit; ++k) {
      if ((missing & mask_of(k)) != 0) copies[k] = pool_->copy_to(k, value);
    }
  }

  void point_at(const version& copies, std::uint64_t generation) noexcept {
    const node_mask nodes = nodes_of(copies);
    for (int k = 0; k < logical_node_limit; ++k) {
      replica<T>* nearest = copies[nearest_among(nodes, k)].get();
      tables_[generation % 2][k].store(nearest, std::memory_order_release);
      values_[k + 1].store(nearest->value(), std::memory_order_release);
    }
  }

  bool is_writer() const noexcept { return writer_.load() == std::this_thread::get_id(); }

  void stop_writing() noexcept {
    writer_.store(std::thread::id());
    writing_.unlock();
  }

  static void on_map_change(map_watcher& watcher) noexcept {
    auto& set = static_cast<replica_set&>(watcher);
    set.unseen_changes_.fetch_add(1);
    if (!set.is_writer()) set.catch_up();
  }

  /// A remap must not wait for a writer, who may be waiting for it. So the work falls to whoever
  /// unlocks last. Both sides write the count: then one of them is sure to see the other.
  void catch_up() noexcept {
    while (unseen_changes_.fetch_add(0) != 0 && writing_.try_lock()) {
      writer_.store(std::this_thread::get_id());
      unseen_changes_.exchange(0);
      try_to_add_missing_copies();
      point_at(current_, generation_.load(std::memory_order_relaxed));
      stop_writing();
    }
  }

  /// No copy goes before the next update, since `->` may have led to it.
  void try_to_add_missing_copies() noexcept {
#if __cpp_exceptions
    try {
      add_missing_copies(current_, *value_on(0));
    } catch (...) {  // NOLINT(bugprone-empty-catch): the nearest copy serves instead
    }
#else
    add_missing_copies(current_, *value_on(0));
#endif
  }

  /// By logical node plus one. The first is null, for a thread that does not know its node.
  alignas(cache_line_size) std::atomic<const T*> values_[logical_node_limit + 1]{};
  std::atomic<std::uint64_t> generation_{0};
  std::atomic<replica<T>*> tables_[2][logical_node_limit]{};

  // Readers touch none of these.
  alignas(cache_line_size) std::mutex writing_;
  std::atomic<std::thread::id> writer_{};
  std::atomic<unsigned> unseen_changes_{0};
  std::unique_ptr<replica_pool<T>, typename replica_pool<T>::abandon> pool_{
      make_on<replica_pool<T>>(0).release()};
  version current_;
};

}  // namespace numatype::detail
