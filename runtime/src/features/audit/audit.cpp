#include <numatype/detail/audit_walk.hpp>
#include <numatype/scope.hpp>

#include "base/shared_state.hpp"
#include "walker.hpp"

namespace numatype::detail::auditing {
namespace {

int node_owning(const void* address) {
  const slot answer = look_up(address);
  return answer == defers ? ordinary : node_of_slot(answer);
}

/// Seen as a plain T, a placed object is known by its address. One byte alone could mislead: it may
/// belong to a member with a node of its own.
int node_of_root(const void* object, const shape& type) {
  if (type.node != ordinary) return type.node;
  const int first = node_owning(object);
  const int last = node_owning(offset_by(object, type.size - 1));
  return first == last ? first : node_of(object).value_or(ordinary);
}

}  // namespace

summary audit_object(const void* object, const type_facts& type,
                     void (*store)(void* context, const char*), void* context) {
  const scope unplaced(ordinary);  // the caller may be a placed object's method
  fault_guard guard;
  const address_space memory(guard);
  if (!memory.is_known()) {
    store(context, "Nothing was audited: /proc/self/maps cannot be read.");
    return {};
  }

  shapes types;
  const shape& root = types.of(type);
  const int node = node_of_root(object, root);
  walker walk(memory, guard, types);
  const findings& found = walk.walk(object, root, node);
  store(context, found.text({type.name, type.name_length}, node).c_str());
  const amount misplaced = found.all_misplaced();
  return {.blocks = found.checked.blocks,
          .misplaced_blocks = misplaced.blocks,
          .bytes = found.checked.bytes,
          .misplaced_bytes = misplaced.bytes,
          .placed = found.has_placed_part,
          .complete = found.not_followed.empty()};
}

}  // namespace numatype::detail::auditing
