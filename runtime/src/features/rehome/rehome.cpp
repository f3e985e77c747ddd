// Decides whether a move calls for rehoming. A buffer that is already on its object's node speaks
// for its elements, since they were rehomed as they were moved into it.
#include "features/rehome/rehome.hpp"

#include <cerrno>

#include "base/shared_state.hpp"
#include "features/rehome/buffer.hpp"
#include "features/rehome/walk.hpp"

namespace numatype::detail {
namespace {

constinit thread_local int pauses = 0;

/// Ordinary too for an owner that would defer: a plain local takes what it is given.
slot node_for(const void* owner) {
  if (numatype_abi1_if_placed(owner) == nullptr) return ordinary_slot;
  const slot answer = look_up(owner);
  return answer == defers ? ordinary_slot : answer;
}

const void* data_of(void* object, const rehome_layout& layout) {
  return buffer(static_cast<std::byte*>(object), layout.whole).data();
}

void rehome_unseen(slot window, void* object, const rehome_layout& layout) {
  if (window == ordinary_slot || pauses != 0) return;
  // With an operator new that only the unit can reach, the block is not ours to delete.
  if (!numatype_abi1_is_usual_new(layout.operator_new)) return;
  const int saved_errno = errno;
  // The program's operator new may itself move a string into a placed object.
  ++pauses;
  rehome_to(window, object, layout.whole);
  --pauses;
  errno = saved_errno;
}

}  // namespace

[[clang::preserve_most]] void abi2::rehome_if_elsewhere(void* object, const void* to,
                                                        const rehome_layout* layout,
                                                        const void* from) noexcept {
  const slot window = node_for(to);
  if (window_of(data_of(object, *layout)) == window) return;
  if (from == nullptr || node_for(from) != window) rehome_unseen(window, object, *layout);
}

}  // namespace numatype::detail

using namespace numatype::detail;

#pragma GCC visibility push(default)

void numatype_abi1_rehome_elements(void* vector, const rehome_layout* layout) noexcept {
  rehome_unseen(window_of(data_of(vector, *layout)), vector, *layout);
}

void numatype_abi1_pause_rehoming() noexcept { ++pauses; }
void numatype_abi1_resume_rehoming() noexcept { --pauses; }

#pragma GCC visibility pop
