#pragma once

#include <functional>
#include <memory>
#include <numatype/attributes.hpp>
#include <numatype/detail/replica_set.hpp>
#include <numatype/make_on.hpp>
#include <numatype/this_node.hpp>
#include <type_traits>
#include <utility>

namespace numatype {

/// A copy of a T, with all that it owns, on each physical node in use.
template <class T>
class replicated {
  static_assert(std::is_object_v<T> && !std::is_array_v<T> && !std::is_const_v<T>,
                "replicated<T>: T must be an object type, not const, and no array; use std::array");

 public:
  using value_type = T;

  /// Keeps one node's copy of one version alive. Any thread may use it, and it may outlive its
  /// `replicated`.
  class handle {
   public:
    handle() = default;
    handle(const handle& other) noexcept : held_(other.held_), lane_(other.lane_) {
      if (held_ != nullptr) held_->hold_again(lane_);
    }
    handle(handle&& other) noexcept
        : held_(std::exchange(other.held_, nullptr)), lane_(other.lane_) {}

    handle& operator=(handle other) noexcept {
      std::swap(held_, other.held_);
      std::swap(lane_, other.lane_);
      return *this;
    }

    ~handle() {
      if (held_ != nullptr) held_->let_go(lane_);
    }

    const T& operator*() const noexcept { return *held_->value(); }
    const T* operator->() const noexcept { return held_->value(); }
    const T* get() const noexcept { return held_ != nullptr ? held_->value() : nullptr; }
    explicit operator bool() const noexcept { return held_ != nullptr; }

   private:
    friend replicated;
    handle(detail::replica<T>* held, unsigned lane) noexcept : held_(held), lane_(lane) {}

    detail::replica<T>* NUMATYPE_BORROWED held_ = nullptr;
    unsigned lane_ = 0;
  };

  replicated() : set_(copies_of_new()) {}

  /// Even an rvalue is copied: a move would leave its memory where it is.
  replicated(const T& value) : set_(copies_of(value)) {}

  template <class First, class... Rest,
            class = std::enable_if_t<(sizeof...(Rest) > 0) ||
                                     !(std::is_base_of_v<replicated, std::decay_t<First>> ||
                                       std::is_same_v<T, std::decay_t<First>>)>>
  explicit replicated(First&& first, Rest&&... rest)
      : set_(copies_of_new(std::forward<First>(first), std::forward<Rest>(rest)...)) {}

  replicated(replicated&& other) noexcept : set_(std::exchange(other.set_, nullptr)) {}

  /// An update that needs no draft.
  replicated& operator=(const T& value) {
    if (set_ == nullptr) return *this = replicated(value);  // It has been moved from.
    const typename detail::replica_set<T>::turn exclusive(*set_);
    set_->publish(value);
    return *this;
  }

  /// No update: as with any object, no other thread may use either meanwhile.
  replicated& operator=(replicated&& other) noexcept {
    replicated taken(std::move(other));
    std::swap(set_, taken.set_);
    return *this;
  }

  ~replicated() { delete set_; }

  /// `on(this_node())`. What these three give is valid until the next update.
  const T& operator*() const noexcept { return *set_->nearest_value(); }
  const T* operator->() const noexcept { return set_->nearest_value(); }

  /// The copy that is nearest to logical node `k`.
  const T& on(int k) const {
    return *set_->value_on(detail::checked_logical_node("replicated::on", k));
  }

  /// The nearest copy, for a reader that runs beside updates. It never waits for one.
  [[nodiscard]] handle snapshot() const noexcept {
    const int k = this_node();
    const unsigned lane = detail::own_position.arrival % detail::replica<T>::lane_count;
    return handle(set_->hold(k, lane), lane);
  }

  /// Calls `change(T&)` once, on a draft, and then publishes a copy of that to each node. If
  /// anything throws, nothing changes. Updates take turns.
  template <class Change>
  void update(Change&& change) {
    const typename detail::replica_set<T>::turn exclusive(*set_);
    // It is not kept as one of the copies, because memory from anywhere may be moved into it.
    const std::unique_ptr<T> draft = make_on<T>(ordinary, **this);
    static_cast<void>(std::invoke(std::forward<Change>(change), *draft));
    set_->publish(*draft);
  }

  /// For `audit`.
  template <class Visit>
  void numatype_for_each_part(Visit visit) const {
    if (set_ != nullptr) set_->for_each_copy(visit);
  }

 private:
  static detail::replica_set<T>* copies_of(const T& value) {
    static_assert(std::is_copy_constructible_v<T>,
                  "replicated<T>: T must be copyable; per_node<T> takes one that is not");
    return make_on<detail::replica_set<T>>(0, value).release();
  }

  template <class... Args>
  static detail::replica_set<T>* copies_of_new(Args&&... args) {
    return copies_of(*make_on<T>(ordinary, std::forward<Args>(args)...));
  }

  /// Owned, but not on the node of whatever holds this.
  detail::replica_set<T>* NUMATYPE_BORROWED set_;
};

}  // namespace numatype
