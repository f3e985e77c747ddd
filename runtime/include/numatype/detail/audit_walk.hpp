// What the templates of audit and the library know of each other.
//
// The templates say how each type comes apart; the library does all the rest. No type of the
// standard library crosses this line, because a program may use another one than libnumatype does.
#pragma once

#include <cstddef>

namespace numatype::detail::auditing {

class visitor;
class member_sink;

/// Facts about a type. There is one constant for each.
struct type_facts {
  const char* name;  // not terminated
  std::size_t name_length;
  std::size_t size;
  std::size_t alignment;
  int node;        // the k of a numa<T,k>, otherwise `ordinary`
  int block_node;  // where `new` puts one: also k for a class derived from a numa<T,k>
  bool is_empty;
  bool is_array;
  /// Tells the walk what an object owns. Null if the type can own nothing.
  void (*walk)(visitor&, const void* object);
};

/// Further facts about a class that is walked by its members.
struct class_facts {
  bool is_polymorphic;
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

/// Receives what the object being visited consists of.
class visitor {
 public:
  virtual void members(const class_facts& facts) = 0;

  /// Objects that lie inside this one.
  virtual void part(const char* label, const void* address, const type_facts& type) = 0;
  virtual void array(const void* first, std::size_t count, const type_facts& type) = 0;

  /// An object that this one points to. The address may be null or garbage.
  virtual void raw_pointee(const void* address, const type_facts& type) = 0;
  virtual void smart_pointee(const void* address, const type_facts& type) = 0;

  /// A block with `count` of a container's elements, perhaps none. `node` is that of the
  /// container's allocator, or `ordinary` if it has none of its own.
  virtual void storage(const void* first, std::size_t count, const type_facts& type, int node) = 0;

  virtual void untyped_pointee(const void* address) = 0;
  virtual void not_followed(const char* reason) = 0;
  virtual bool is_readable(const void* address, std::size_t size) = 0;

 protected:
  ~visitor() = default;
};

struct summary {
  std::size_t blocks;
  std::size_t misplaced;
  bool placed;
};

/// Audits `object`, and hands the report's text to `store`.
[[gnu::visibility("default")]] summary run_audit(const void* object, const type_facts& type,
                                                 void (*store)(void* context, const char*),
                                                 void* context);

}  // namespace numatype::detail::auditing
