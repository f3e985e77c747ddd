// Runs the templates of <numatype/audit.hpp>, and through them the program's own iterators.
#include <algorithm>

#include "walker.hpp"

namespace numatype::detail::auditing {

/// Each method pauses the guard, since a jump out of the walker's own code would corrupt it.
class walker::template_visitor final : public visitor {
 public:
  template_visitor(walker& owner, const position& at) : walk_(owner), at_(at) {}

  void members(const class_facts& facts) override {
    const fault_guard::pause paused;
    walk_.walk_reflected_class(at_, facts);
  }

  void part(const char* label, const void* address, const type_facts& type) override {
    const fault_guard::pause paused;
    position next = moved_to(address, &type);
    next.path = walk_.found_.paths.extend(at_.path, label);
    // A class like std::optional may keep its value behind a pointer, even in a cycle.
    holds(bytes_at(at_.object, at_.type->size), address) ? walk_.visit(next)
                                                         : walk_.visit_once(next);
  }

  void array(const void* first, std::size_t count, const type_facts& type) override {
    const fault_guard::pause paused;
    walk_.walk_array(moved_to(first, &type), count);
  }

  void raw_pointee(const void* address, const type_facts* type) override {
    const fault_guard::pause paused;
    walk_.follow_raw(moved_to(address, type));
  }

  void smart_pointee(const void* address, const type_facts* type, bool is_array) override {
    const fault_guard::pause paused;
    walk_.follow_smart(moved_to(address, type), {is_array});
  }

  void storage(const void* first, std::size_t count, std::size_t capacity, const type_facts& type,
               int node) override {
    const fault_guard::pause paused;
    const position held = moved_to(first, &type);
    // A class may mean something else by its capacity, such as a limit.
    const auto bytes_for = [&](std::size_t elements) {
      std::size_t size = 0;
      return __builtin_mul_overflow(elements, held.type->size, &size) ? SIZE_MAX : size;
    };
    std::size_t size = bytes_for(std::max(count, capacity));
    const std::size_t allocated = capacity > count ? walk_.sizes_.at(first).size : 0;
    if (size > allocated) size = bytes_for(count);
    walk_.walk_storage(at_, held, {bytes_at(first, size), first, count}, node);
  }

  /// Elements that lie side by side, as in a deque, share a block.
  bool element(const void* address, const type_facts& type, int node) override {
    const fault_guard::pause paused;
    const position held = moved_to(address, &type);
    if (!walk_.memory_.is_readable(address, held.type->size)) return stop("unreadable memory");
    if (goes_in_circles(address)) return stop("not a live object");

    // The elements of an intrusive list may be of derived classes.
    const whole_object whole = walk_.dynamic_types_.whole(address, *held.type);
    if (whole.gap != nullptr) walk_.not_followed(at_, whole.gap);
    if (whole.type == nullptr) return true;
    if (whole.type != run_type_ || !is_next_in_run(whole.address)) {
      end_run();
      run_ = {bytes_at(whole.address, 0), whole.address, 0};
      run_type_ = whole.type;
      run_node_ = node;
    }
    run_.block.size += whole.type->size;
    ++run_.count;
    return true;
  }

  void not_followed(const char* reason) override {
    const fault_guard::pause paused;
    walk_.not_followed(at_, reason);
  }

  void end_run() {
    if (run_.count > 0)
      walk_.walk_storage(at_, at_.moved_to(run_.first, *run_type_), run_, run_node_);
  }

 private:
  position moved_to(const void* address, const type_facts* type) {
    return at_.moved_to(address, type != nullptr ? walk_.types_.of(*type) : shapes::untyped);
  }

  [[nodiscard]] bool is_next_in_run(const void* address) const {
    return distance(run_.first, address) == run_.block.size;
  }

  /// A view may well give one element several times, but not a million old ones in a row.
  bool goes_in_circles(const void* address) {
    constexpr std::size_t short_walk = 64, most_repeats = std::size_t{1} << 20;
    if (++steps_ > short_walk) repeats_ = seen_.insert(address, 0) ? 0 : repeats_ + 1;
    return repeats_ > most_repeats;
  }

  bool stop(const char* reason) {
    walk_.not_followed(at_, reason);
    return false;
  }

  walker& walk_;
  const position& at_;
  elements run_{};
  const shape* run_type_ = nullptr;
  int run_node_ = ordinary;
  address_set seen_;
  std::size_t steps_ = 0;
  std::size_t repeats_ = 0;
};

void walker::run_template(const position& at, walk_function* function) {
  guard_.limit_time();
  template_visitor receiver(*this, at);
  const int depth = depth_;
  if (!guard_.survives([&] { function(receiver, at.object); }))
    not_followed(at, "its own methods failed");
  depth_ = depth;  // an exception may have passed through the walker
  receiver.end_run();
}

void walker::walk_reflected_class(const position& at, const class_facts& facts) {
  // The offset of a virtual base depends on the vtable.
  const void* vtable = facts.may_have_vtable ? dynamic_types_.vtable_of(at.object) : nullptr;
  if (at.type->has(has_vtable) && vtable == nullptr) return not_followed(at, "not a live object");

  auto known = layouts_.find({at.type, vtable});
  if (known == layouts_.end()) {
    class_layout found;
    if (!guard_.survives([&] { found = find_layout(at.object, *at.type->facts, facts); }))
      return not_followed(at, "not a live object");
    known = layouts_.emplace(std::pair(at.type, vtable), std::move(found)).first;
  }
  const class_layout& layout = known->second;

  const bool is_internal = at.meaning == pointers::container_internals ||
                           (facts.is_container && !layout.has_library_base);
  const member_paths::id path = found_.paths.enter(at.path, *at.type);
  for (const layout_member& member : layout.members) {
    position next = at.moved_to(offset_by(at.object, member.offset), types_.of(*member.type));
    next.path = found_.paths.extend(path, member.label.c_str());
    next.meaning = is_internal ? pointers::container_internals : pointers::owning;
    if (member.holds_borrowed) next.meaning = pointers::borrowed;
    adopt_node(next, member.node);
    member.not_followed != nullptr ? not_followed(next, member.not_followed) : visit(next);
  }
}

}  // namespace numatype::detail::auditing
