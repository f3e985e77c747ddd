#pragma once

#include <cstddef>
#include <iterator>
#include <numatype/attributes.hpp>
#include <numatype/make_on.hpp>
#include <numatype/nodes.hpp>
#include <numatype/this_node.hpp>
#include <type_traits>
#include <utility>

namespace numatype {

/// A T on each of the first `node_count()` logical nodes. It adds no locking: threads that share a
/// node share its T.
template <class T>
class per_node {
  static_assert(std::is_object_v<T> && !std::is_array_v<T>,
                "per_node<T>: T must be an object type, and no array; use std::array");

  template <class Element>
  class basic_iterator {
   public:
    using iterator_category = std::forward_iterator_tag;
    using value_type = std::remove_cv_t<T>;
    using difference_type = std::ptrdiff_t;
    using pointer = Element*;
    using reference = Element&;

    basic_iterator() = default;
    explicit basic_iterator(Element* const* at) noexcept : at_(at) {}
    operator basic_iterator<const T>() const noexcept { return basic_iterator<const T>(at_); }

    Element& operator*() const noexcept { return **at_; }
    Element* operator->() const noexcept { return *at_; }
    basic_iterator& operator++() noexcept { return *this = basic_iterator(at_ + 1); }
    basic_iterator operator++(int) noexcept { return basic_iterator(at_++); }
    friend bool operator==(basic_iterator a, basic_iterator b) noexcept { return a.at_ == b.at_; }
    friend bool operator!=(basic_iterator a, basic_iterator b) noexcept { return a.at_ != b.at_; }

   private:
    Element* const* at_ = nullptr;
  };

 public:
  using value_type = T;
  using iterator = basic_iterator<T>;
  using const_iterator = basic_iterator<const T>;

  per_node() : per_node(empty{}) { build(); }

  explicit per_node(const T& value) : per_node(empty{}) { build(value); }

  /// Each T is built from the same arguments, so none is moved from.
  template <class First, class... Rest,
            class = std::enable_if_t<!std::is_base_of_v<per_node, std::decay_t<First>>>>
  explicit per_node(First&& first, Rest&&... rest) : per_node(empty{}) {
    build(first, rest...);
  }

  per_node(per_node&& other) noexcept { swap(other); }

  per_node& operator=(per_node&& other) noexcept {
    per_node(std::move(other)).swap(*this);
    return *this;
  }

  ~per_node() {
    while (size_ > 0) delete elements_[--size_];
  }

  /// `on(this_node())`.
  T& local() noexcept { return *nearest_to(this_node()); }
  const T& local() const noexcept { return *nearest_to(this_node()); }

  /// From `size()` on, a node shares the T that is nearest to it.
  T& on(int k) { return *nearest_to(detail::checked_logical_node("per_node::on", k)); }
  const T& on(int k) const { return *nearest_to(detail::checked_logical_node("per_node::on", k)); }

  std::size_t size() const noexcept { return static_cast<std::size_t>(size_); }

  iterator begin() noexcept { return iterator(elements_); }
  iterator end() noexcept { return iterator(elements_ + size_); }
  const_iterator begin() const noexcept { return const_iterator(elements_); }
  const_iterator end() const noexcept { return const_iterator(elements_ + size_); }

  /// For `audit`.
  template <class Visit>
  void numatype_for_each_part(Visit visit) const {
    for (int k = 0; k < size_; ++k) visit(*elements_[k], k);
  }

 private:
  struct empty {};

  /// The others delegate to it, so that the destructor runs if a T throws.
  explicit per_node(empty /*unused*/) noexcept {}

  template <class... Args>
  void build(Args&... args) {
    for (; size_ < node_count(); ++size_) elements_[size_] = make_on<T>(size_, args...).release();
  }

  T* nearest_to(int k) const noexcept {
    return elements_[k < size_ ? k : detail::nearest_of_first_nodes(k)];
  }

  void swap(per_node& other) noexcept {
    std::swap(size_, other.size_);
    std::swap(elements_, other.elements_);
  }

  int size_ = 0;
  /// Owned, but not on the node of whatever holds this.
  T* NUMATYPE_BORROWED elements_[detail::logical_node_limit] = {};
};

}  // namespace numatype
