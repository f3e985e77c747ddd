// Checks that what an object owns is where it should be.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <string>
#include <type_traits>

#include <numatype/detail/audit_accessors.hpp>

#ifndef NUMATYPE_DETAIL_PLUGIN
#include <numatype/detail/audit_reflection.hpp>
#endif

namespace numatype {

class audit_report;

/// Walks what `object` owns and asks the kernel where each block is. No other thread may change
/// the object meanwhile. Given a pointer, audits what it points to.
template <class T>
[[nodiscard]] NUMATYPE_DETAIL_AUDIT_TAG audit_report audit(const T& object);

class audit_report {
 public:
  /// True if the object is placed, or has placed parts, and no visited block is misplaced.
  explicit operator bool() const noexcept { return summary_.placed && misplaced_blocks() == 0; }

  /// Whether every pointer could be followed. If not, the other results are about a part only.
  [[nodiscard]] bool complete() const noexcept { return summary_.complete; }

  /// How many blocks were checked.
  [[nodiscard]] std::size_t blocks() const noexcept { return summary_.blocks; }
  [[nodiscard]] std::size_t misplaced_blocks() const noexcept { return summary_.misplaced_blocks; }

  /// The bytes in those blocks, reserved capacity included.
  [[nodiscard]] std::size_t bytes() const noexcept { return summary_.bytes; }
  [[nodiscard]] std::size_t misplaced_bytes() const noexcept { return summary_.misplaced_bytes; }

  /// A summary line, then a line for each member that is misplaced or was not followed. There is
  /// no final newline.
  [[nodiscard]] const std::string& text() const noexcept { return text_; }

  template <class Traits>
  friend std::basic_ostream<char, Traits>& operator<<(std::basic_ostream<char, Traits>& out,
                                                      const audit_report& report) {
    return out << report.text_;
  }

 private:
  template <class T>
  friend audit_report audit(const T& object);

  audit_report(const void* object, const detail::auditing::type_facts& type) {
    const auto store = [](void* text, const char* line) {
      *static_cast<std::string*>(text) = line;
    };
    summary_ = detail::auditing::audit_object(object, type, store, &text_);
  }

  detail::auditing::summary summary_{};
  std::string text_;
};

template <class T>
audit_report audit(const T& object) {
  if constexpr (std::is_pointer_v<T>) {
    using pointee = std::remove_cv_t<std::remove_pointer_t<T>>;
    if (object != nullptr)
      return {detail::auditing::location_of(*object), detail::auditing::type_of<pointee>};
  }
  return {detail::auditing::location_of(object), detail::auditing::type_of<std::remove_cv_t<T>>};
}

}  // namespace numatype
