// Visits everything that an object owns, once each, with a bounded stack.
//
// Any address may be garbage. So memory is read only by `address_space::load`, the program's code
// runs only under the `fault_guard`, and every loop is bounded by readable memory or by what has
// been visited.
#pragma once

#include <cstddef>
#include <deque>
#include <unordered_map>
#include <utility>
#include <vector>

#include "address_set.hpp"
#include "address_space.hpp"
#include "block_ledger.hpp"
#include "block_sizes.hpp"
#include "class_layout.hpp"
#include "dynamic_type.hpp"
#include "findings.hpp"
#include "shapes.hpp"

namespace numatype::detail::auditing {

class walker {
 public:
  walker(const address_space& memory, fault_guard& guard, shapes& types)
      : memory_(memory), guard_(guard), types_(types) {}

  /// Walks an object on that logical node. The result lives as long as the walker.
  const findings& walk(const void* object, const shape& type, int node);

 private:
  /// What a pointer means where it is found.
  enum class pointers : char { owning, borrowed, container_internals };

  struct position {
    const void* object;
    const shape* type;
    member_paths::id path;
    /// The bytes of the object that `node` comes from, which need not be on that node.
    address_range home;
    int node;
    pointers meaning;
    bool is_base;

    [[nodiscard]] position moved_to(const void* address, const shape& there) const {
      return {address, &there, path, home, node, meaning, false};
    }
  };

  /// What a smart pointer knows of its block.
  struct pointer_facts {
    bool is_array = false;
    const void* control_block = nullptr;
  };

  struct elements {
    address_range block;
    const void* first;
    std::size_t count;
  };

  class template_visitor;

  // walker.cpp
  void visit(position at);
  void visit_once(const position& at);
  bool is_first_visit(const position& at);
  void adopt_node(position& at, int named);
  void walk_object(const position& at);
  void walk_array(position first, std::size_t count);
  void walk_class(position at);
  void walk_row(const position& owner, const row& part);
  void walk_virtual_base(const position& owner, const row& base);
  void not_followed(const position& at, const char* reason);
  [[nodiscard]] static int owner_of_block(const position& block);
  [[nodiscard]] bool is_countable(const position& at, const void* block) const;
  void count(const position& at, address_range block, block_ledger::contents known);

  /// Reports it if the memory cannot be read.
  template <class T>
  std::optional<T> load(const position& at, std::size_t offset = 0) {
    const std::optional<T> value = memory_.load<T>(offset_by(at.object, offset));
    if (!value) not_followed(at, "unreadable memory");
    return value;
  }

  // walk_pointers.cpp. A position is that of the pointee.
  void follow_raw(const position& at);
  void follow_smart(const position& at, pointer_facts known);
  void follow(position at, pointer_facts known);
  allocation block_after_control(const position& at, int owner, const void* control_block);
  bool follow_counted_array(const position& at, bool may_be_empty);
  void count_pointee(const position& at, allocation block, pointer_facts known);

  // walk_containers.cpp. A position has the type of the elements.
  void walk_storage(const position& container, position at, const elements& held, int node);
  void walk_stripes(const position& container, const position& at, const elements& held);
  void walk_run(const position& container, const position& at, const elements& held);
  void walk_vector(const position& container, const position& at);
  void walk_string(const position& container, const position& at, row_kind layout);
  void walk_bits(const position& container, const position& at, row_kind layout);
  void walk_buckets(const position& container, const position& at, const row& part);
  void walk_gnu_deque(const position& container, const position& at);
  void walk_llvm_deque(const position& container, const position& at, const row& part);
  void walk_nodes(const position& container, const position& at, const row& part);

  // walk_templates.cpp
  void run_template(const position& at, walk_function* function);
  void walk_reflected_class(const position& at, const class_facts& facts);

  const address_space& memory_;
  fault_guard& guard_;
  shapes& types_;
  findings found_;
  block_ledger ledger_{found_, guard_};
  block_sizes sizes_{memory_, guard_};
  dynamic_types dynamic_types_{memory_, types_};

  int depth_ = 0;
  std::vector<position> postponed_;
  std::deque<position> raw_pointees_;
  address_set visited_;
  std::unordered_map<std::pair<const shape*, const void*>, class_layout, pair_hash> layouts_;
};

}  // namespace numatype::detail::auditing
