#pragma once

#include <cstdint>
#include <memory>
#include <utility>

namespace bench {

/// An unbalanced binary search tree. It knows nothing of NUMA.
class search_tree {
 public:
  struct node {
    std::uint64_t key;
    std::unique_ptr<node> left, right;
  };

  [[nodiscard]] bool contains(std::uint64_t key) const {
    const node* at = root_.get();
    while (at != nullptr && at->key != key) at = (key < at->key ? at->left : at->right).get();
    return at != nullptr;
  }

  void insert(std::uint64_t key) {
    std::unique_ptr<node>& link = link_to(key);
    if (!link) link = std::make_unique<node>(node{key, nullptr, nullptr});
  }

  /// Returns whether the key was there.
  bool remove(std::uint64_t key) {
    std::unique_ptr<node>* link = &link_to(key);
    if (!*link) return false;
    if (node& found = **link; found.left && found.right) {
      link = &found.right;
      while ((*link)->left) link = &(*link)->left;
      found.key = (*link)->key;
    }
    *link = std::move((*link)->left ? (*link)->left : (*link)->right);
    return true;
  }

  /// Visits the nodes in the order of their keys.
  template <class Visit>
  void for_each(const Visit& visit) const {
    walk(root_.get(), visit);
  }

 private:
  std::unique_ptr<node>& link_to(std::uint64_t key) {
    std::unique_ptr<node>* link = &root_;
    while (*link && (*link)->key != key) {
      link = key < (*link)->key ? &(*link)->left : &(*link)->right;
    }
    return *link;
  }

  template <class Visit>
  static void walk(const node* at, const Visit& visit) {
    for (; at != nullptr; at = at->right.get()) {
      walk(at->left.get(), visit);
      visit(*at);
    }
  }

  std::unique_ptr<node> root_;
};

}  // namespace bench
