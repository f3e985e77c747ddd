// What the templates of audit and the library know of each other.
//
// No type of the standard library crosses this line, because a program may use another one than
// libnumatype does.
#pragma once

#include <cstddef>
#include <cstdint>

namespace numatype::detail::auditing {

class visitor;
class member_sink;

/// Tells the walk what an object owns. It may be given garbage: the library survives its faults.
using walk_function = void(visitor&, const void* object);

/// What templates can find out about a type, for a unit that has no member tables.
struct reflection {
  std::size_t size;
  std::size_t alignment;
  int node;        // the k of a numa<T,k>, otherwise `ordinary`
  int block_node;  // where `new` puts one: also k for a class derived from a numa<T,k>
  bool is_empty;
  bool is_array;
  bool is_polymorphic;
  bool has_array_cookie;
  walk_function* walk;  // null if the type can own nothing
};

/// There is one constant for each type, with either a table's id or a reflection.
struct type_facts {
  const char* name;  // not terminated
  std::size_t name_length;
  const std::uint64_t* table;
  const reflection* reflected;
};

/// How a class with a table shows what it holds through its own methods.
struct accessors {
  const std::uint64_t* table;
  walk_function* walk;  // null if it turns out not to
  bool replace_members;
};

/// Further facts about a reflected class that is walked by its members.
struct class_facts {
  bool may_have_vtable;
  bool is_container;  // its raw pointers lead to storage, which its iterators cover
  void (*list_members)(member_sink&, const void* object);
};

/// Receives the members of a class in declaration order. Base classes and members that are
/// aggregates arrive taken apart, each between an `open` and a `close`.
class member_sink {
 public:
  virtual void open_base(const char* type) = 0;
  virtual void open_member(const char* declared_type, const char* name) = 0;
  virtual void close() = 0;
  virtual void member(const char* declared_type, const char* name, const void* address,
                      const type_facts& type) = 0;

 protected:
  ~member_sink() = default;
};

/// Receives what the object being visited consists of. Any address may be null or garbage.
class visitor {
 public:
  virtual void members(const class_facts& facts) = 0;

  /// Objects that lie inside this one.
  virtual void part(const char* label, const void* address, const type_facts& type) = 0;
  virtual void array(const void* first, std::size_t count, const type_facts& type) = 0;

  /// What this one points to. A null `type` is void.
  virtual void raw_pointee(const void* address, const type_facts* type) = 0;
  virtual void smart_pointee(const void* address, const type_facts* type, bool is_array) = 0;

  /// A block with `count` of a container's elements. `node` is that of the container's allocator,
  /// or `ordinary` if it has none of its own.
  virtual void storage(const void* first, std::size_t count, std::size_t capacity,
                       const type_facts& type, int node) = 0;

  /// The next element that a container's iterators give. False if they must not go on.
  virtual bool element(const void* address, const type_facts& type, int node) = 0;

  virtual void not_followed(const char* reason) = 0;

 protected:
  ~visitor() = default;
};

struct summary {
  std::size_t blocks;
  std::size_t misplaced_blocks;
  std::size_t bytes;
  std::size_t misplaced_bytes;
  bool placed;
  bool complete;
};

/// Audits `object`, and hands the report's text to `store`.
[[gnu::visibility("default")]] summary audit_object(const void* object, const type_facts& type,
                                                    void (*store)(void* context, const char*),
                                                    void* context);

}  // namespace numatype::detail::auditing
