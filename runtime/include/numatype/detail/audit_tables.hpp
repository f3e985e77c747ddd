// The format of the member tables, which the plugin writes and audit reads.
//
// A table holds no address, so it costs nothing at start-up, and is the same in every unit.
//
//   table := length  id  size  alignment  flags  [node  block_node  storage_node]  row...
//   row   := kind  label  offset  number...  type
//   type  := none | plain size alignment | table id | pointer type | array count type
//
// An id has `id_bytes` bytes, a label ends in a zero, and all else is an unsigned LEB128. `length`
// counts what follows it. Nodes are counted from `ordinary`.
#pragma once

#include <cstdint>
#include <string_view>

namespace numatype::detail::auditing {

using type_id = std::uint64_t;
inline constexpr int id_bytes = 6;

/// From the name that the type has in its type_info, so that a prebuilt class is found too.
constexpr type_id id_of_name(std::string_view name) {
  std::uint64_t hash = 0xcbf29ce484222325;  // FNV-1a
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
  return (hash ^ hash >> 8 * id_bytes) & ((type_id{1} << 8 * id_bytes) - 1);
}

enum table_flag : unsigned {
  has_vtable = 1 << 0,
  has_array_cookie = 1 << 1,  ///< `new T[n]` stores n in front.
  is_wrapper = 1 << 2,        ///< Its rows count as part of the member that has this type.
  names_nodes = 1 << 3,
  has_accessors = 1 << 4,  ///< It may be a container, a smart pointer or an optional.
  is_container = 1 << 5,   ///< Its raw pointers lead to storage, which its iterators cover.
  hides_elements = 1 << 6  ///< Its members alone may not show what it holds.
};

enum class type_tag : unsigned { none, plain, table, pointer, array };

/// "gnu" is libstdc++'s layout, and "llvm" libc++'s. A comment names the row's numbers.
enum class row_kind : unsigned {
  member,
  member_of_borrowed,  ///< As in vector<Node* NUMATYPE_BORROWED>.
  base,
  virtual_base,  ///< The real offset is in the vtable, this far before its address point.
  union_member,
  library_internals,
  atomic_class,
  erased,  ///< A pointer that is null unless something of unknown type is held.
  unique_object,
  unique_array,
  vector,
  gnu_string,
  llvm_string,
  gnu_bits,
  llvm_bits,
  gnu_deque,
  buckets,        ///< The offset of their count.
  shared_object,  ///< The offset of the pointer to the control block.
  shared_array,   ///< The same.
  llvm_deque,     ///< The offsets of the first element's index, and of the size.
  alternative,    ///< The tag's offset, its size, and the value that selects this row.
  nodes,  ///< In a node: the offsets of its two links, which may be one, and where they end.
};

constexpr int numbers_in(row_kind kind) {
  if (kind < row_kind::buckets) return 0;
  if (kind < row_kind::llvm_deque) return 1;
  return kind == row_kind::llvm_deque ? 2 : 3;
}

/// Identifies a class whose name cannot, since it is local to a unit or has no type_info.
struct class_key {
  const void* address;         ///< Of its vtable, or of its name in the type_info.
  std::uint64_t id_and_words;  ///< The size of that, in words rounded up, is above the id.
};

/// Each executable or library has one ELF note, which holds where these sections start and stop,
/// as 32-bit distances from the note.
inline constexpr const char* table_sections[] = {"numatype_tables", "numatype_keys",
                                                 "numatype_accessors"};
inline constexpr char note_name[] = "numatype";
inline constexpr std::uint32_t note_type = 1;  ///< The version of this format.

}  // namespace numatype::detail::auditing
