// Builds a search tree by a recursive member function of its nodes.
#include <cstdint>
#include <memory>

#include "cost/workload.hpp"
#include "random.hpp"

namespace cost {
namespace {

struct node {
  explicit node(std::uint64_t key) : key(key) {}

  bool insert(std::uint64_t new_key) {
    if (new_key == key) return false;
    std::unique_ptr<node>& child = new_key < key ? left : right;
    if (child) return child->insert(new_key);
    child = std::make_unique<node>(new_key);
    return true;
  }

  void list(addresses& found) const {
    found.push_back(this);
    if (left) left->list(found);
    if (right) right->list(found);
  }

  std::uint64_t key;
  std::unique_ptr<node> left, right;
};

class member_tree : public workload {
 public:
  std::uint64_t round() override {
    root_ = std::make_unique<node>(key());
    std::uint64_t inserted = 0;
    for (int i = 0; i < 1000; ++i) inserted += root_->insert(key()) ? 1 : 0;
    return inserted;
  }

  [[nodiscard]] addresses blocks() const override {
    addresses found;
    root_->list(found);
    return found;
  }

 private:
  std::uint64_t key() { return random_.below(10'000); }

  bench::random_stream random_{1};
  std::unique_ptr<node> root_;
};

}  // namespace

const factory linked_workload = factory_of<member_tree>();

}  // namespace cost
