// The calls that the plugin emits. With abi_layout.hpp, all that it and the runtime know of each
// other.
//
// This interface is private. Its version is part of every symbol, so objects built by another
// release's plugin fail to link. Every function may be called from any thread, before main and
// after it.
//
// An *owner* is an address. It is never dereferenced, so it may be null, stale or garbage.
//   - Inside a tracked range, it answers with the node of the innermost such range.
//   - Otherwise, inside a window or a placed mapping, it answers with that node.
//   - Otherwise it *defers*, if it is in the null page or on the stack of a fiber, of the calling
//     thread or of one that this works for: to the next owner out, and from the outermost to the
//     thread's current node.
//   - Any other address answers "ordinary", or, statics aside, with the node that the thread
//   joined.
#pragma once

#include <cstddef>
#include <numatype/detail/abi_layout.hpp>

namespace numatype::detail {

inline constexpr char abi_prefix[] = "numatype_abi1_";

/// A PROFILE build reports the accesses to one cache line in 16: those whose number, times the
/// factor, is below the bound. The factor is the golden ratio's, which spreads any stride evenly.
inline constexpr unsigned traced_line_shift = 6;
inline constexpr unsigned long traced_line_factor = 0x9e3779b97f4a7c15;
inline constexpr unsigned long traced_line_bound = 1UL << 60;

/// A string or a vector, as libstdc++ ("gnu") or libc++ ("llvm") lays it out, or what holds some.
enum class part_kind : long {
  gnu_string,
  llvm_string,
  gnu_bits,  ///< A vector<bool>.
  llvm_bits,
  vector,
  pinned_vector,  ///< Its elements cannot be relocated unseen, so its buffer stays.
  array,
  optional,
};

/// One row of the table that describes a type to `rehome`.
struct rehome_part {
  part_kind kind;
  long offset;  ///< In the element that it is a part of.
  long element_size;
  long alignment;  ///< For the aligned operator new; 0 for the plain one.
  long length;     ///< Of an array.
  /// The parts of each element, which are adjacent. The first is counted from this row.
  long first_inner, inner_count;
};

struct rehome_layout {
  void* (*operator_new)(std::size_t);  ///< As the unit's own code reaches it.
  rehome_part whole;                   ///< The other rows follow.
};

}  // namespace numatype::detail

extern "C" {

/// An owner that answers `k`: a logical node or `interleaved`. Any other `k` gives one that answers
/// "ordinary". The result for a given `k` never changes.
const void* numatype_abi1_node(int k) noexcept;

/// An owner that answers as the element `on(k)` of any per_node<T> does, or for a negative `k` as
/// `local()` does.
const void* numatype_abi1_per_node(int k) noexcept;

/// `::operator new(size)` on behalf of an owner, or of `inner` and then `outer`.
void* numatype_abi1_new(std::size_t size, const void* owner);
void* numatype_abi1_new2(std::size_t size, const void* inner, const void* outer);

/// The same for `::operator new[]`, which a program may replace separately.
void* numatype_abi1_new_array(std::size_t size, const void* owner);
void* numatype_abi1_new_array2(std::size_t size, const void* inner, const void* outer);

/// Whether the four calls above may stand in for `operator_new`. They may not if the linker has
/// wrapped it, or bound it to a library's private one.
bool numatype_abi1_is_usual_new(void* (*operator_new)(std::size_t)) noexcept;

/// An executable or library is loaded, or about to be unloaded. `operators` are its own addresses
/// for `skipped_operators`, which the linker may have wrapped. One that it lacks is null.
void numatype_abi1_attach(numatype::detail::link_state* link,
                          const void* const* operators) noexcept;
void numatype_abi1_detach(numatype::detail::link_state* link) noexcept;

/// Calls any `operator_new` under a guard.
void* numatype_abi1_new_through(std::size_t size, const void* inner, const void* outer,
                                void* (*operator_new)(std::size_t));

#ifdef __x86_64__
/// A guard around the function in r10, whose arguments stay in their registers. The owner is in r9,
/// and for the second an inner one in r8. If they change nothing, these jump to that function.
/// Otherwise they jump to r11, which must call it and then restore the slot in r9.
void numatype_abi1_relay();
void numatype_abi1_relay2();
#endif

/// A token with which `leave` restores the node that is current now.
unsigned numatype_abi1_save() noexcept;

/// Records that the `size` bytes at `object` belong to node `k`, wherever they lie. Ranges nest;
/// of two with equal bounds the later is the inner one. Tracking a range again changes nothing.
void numatype_abi1_track(const void* object, std::size_t size, int k) noexcept;

/// Undoes `track`. A range that is not tracked is ignored.
void numatype_abi1_untrack(const void* object, std::size_t size, int k) noexcept;

/// `track`, undone when the calling thread exits. Cheap if the range is already tracked.
void numatype_abi1_track_for_thread(const void* object, std::size_t size, int k) noexcept;

/// Tracks a plain local with the current node, unless that is "ordinary". It ends the loan that
/// `earlier` is the receipt of, and returns a new receipt. 0 stands for no loan.
unsigned numatype_abi1_lend(const void* local, std::size_t size, unsigned earlier) noexcept;

/// The same, even if it is "ordinary".
unsigned numatype_abi1_lend_for_call(const void* local, std::size_t size,
                                     unsigned earlier) noexcept;

void numatype_abi1_reclaim(const void* local, std::size_t size, unsigned receipt) noexcept;

/// Says that the thread which the caller is about to start is no prebuilt library's.
void numatype_abi1_start_thread() noexcept;

/// Says that the `size` bytes below `top` are about to become a fiber's stack.
void numatype_abi1_fiber_stack(void* top, std::size_t size) noexcept;

/// Reports that `unit`, built with SCOPE closure, left unguarded a class that another unit places.
void numatype_abi1_unguarded(const char* class_name, const char* unit) noexcept;

/// Rehomes the elements of `vector`, which have just been relocated, to the node of its buffer.
void numatype_abi1_rehome_elements(void* vector,
                                   const numatype::detail::rehome_layout* layout) noexcept;

/// Between these, which nest, the calling thread rehomes nothing.
void numatype_abi1_pause_rehoming() noexcept;
void numatype_abi1_resume_rehoming() noexcept;

/// Says that code which was built with PROFILE has been loaded.
void numatype_abi1_traced() noexcept;

/// Makes a large static variable a site of its own.
void numatype_abi1_traced_variable(const void* begin, std::size_t size) noexcept;

/// Reports a load, or a store, that is about to be made in a traced line.
void numatype_abi1_access(const void* address, unsigned stores) noexcept;

/// The same for any range.
void numatype_abi1_access_range(const void* begin, std::size_t size, unsigned stores) noexcept;

#ifdef __clang__
// A guard sits in the middle of a user's function, so it leaves that function's registers alone.

/// Makes the owner's answer the thread's current node. Returns 0 if it already was, and otherwise
/// a token for `leave`.
[[clang::preserve_most]] unsigned numatype_abi1_enter(const void* owner) noexcept;
[[clang::preserve_most]] unsigned numatype_abi1_enter2(const void* inner,
                                                       const void* outer) noexcept;

/// Restores the node that was current before the `enter` that returned `token`. 0 does nothing.
[[clang::preserve_most]] void numatype_abi1_leave(unsigned token) noexcept;

/// `inner`, unless that defers; then `outer`.
[[clang::preserve_most]] const void* numatype_abi1_pick(const void* inner,
                                                        const void* outer) noexcept;

/// Leaves `owner`, and the current node, for the function that this thread is about to call. The
/// next handover replaces them.
[[clang::preserve_most]] void numatype_abi1_hand_over(const void* callee,
                                                      const void* owner) noexcept;

/// Once, an owner that answers as those left for `callee` do. Otherwise null.
[[clang::preserve_most]] const void* numatype_abi1_take_over(const void* callee) noexcept;

/// `owner` if it answers with a node, and otherwise null.
[[clang::preserve_most]] const void* numatype_abi1_if_placed(const void* owner) noexcept;

/// The pointer stored at `address`, which may dangle or be unaligned. Null if it cannot be read, or
/// if nothing is placed yet. Never faults, and leaves errno alone.
[[clang::preserve_most]] const void* numatype_abi1_peek(const void* address) noexcept;

/// If the owner `to` answers with a node, reallocates there what the string or vector at `object`
/// owns. What cannot be allocated stays. `from` is where the value was, and matters only for a
/// pinned vector, whose buffer does not show where its elements' memory is.
[[clang::preserve_most]] void numatype_abi1_rehome(void* object, const void* to,
                                                   const numatype::detail::rehome_layout* layout,
                                                   const void* from) noexcept;
#endif
}
