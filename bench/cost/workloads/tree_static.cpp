// Builds a search tree by the textbook's static function, which returns the new subtree.
#include <cstdint>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

class static_tree : public workload {
 public:
  ~static_tree() override { destroy(root_); }

  std::uint64_t round() override {
    const std::uint64_t key_sum = destroy(root_);
    root_ = nullptr;
    for (int i = 0; i < 1000; ++i) root_ = insert(root_, random_.below(10'000));
    return key_sum;
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found;
    list(root_, found);
    return found;
  }

 private:
  struct node {
    std::uint64_t key;
    node* left = nullptr;
    node* right = nullptr;
  };

  static node* insert(node* tree, std::uint64_t key) {
    if (tree == nullptr) return new node{.key = key};
    if (key < tree->key) {
      tree->left = insert(tree->left, key);
    } else if (key > tree->key) {
      tree->right = insert(tree->right, key);
    }
    return tree;
  }

  /// Returns the sum of the keys.
  static std::uint64_t destroy(node* tree) {
    if (tree == nullptr) return 0;
    const std::uint64_t sum = tree->key + destroy(tree->left) + destroy(tree->right);
    delete tree;
    return sum;
  }

  static void list(const node* tree, addresses& found) {
    if (tree == nullptr) return;
    found.push_back(tree);
    list(tree->left, found);
    list(tree->right, found);
  }

  bench::random_stream random_{1};
  node* root_ = nullptr;
};

}  // namespace

const factory linked_workload = factory_of<static_tree>();

}  // namespace cost
