// What an audit found, and how that reads.
#pragma once

#include <compare>
#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "member_paths.hpp"

namespace numatype::detail::auditing {

struct misplacement {
  static constexpr int unknown = -1;

  int expected;  // logical
  int window;    // logical, or `ordinary`
  int physical;  // or `unknown`

  auto operator<=>(const misplacement&) const = default;
};

struct amount {
  std::size_t blocks = 0;
  std::size_t bytes = 0;

  amount& operator+=(const amount& more) {
    blocks += more.blocks;
    bytes += more.bytes;
    return *this;
  }
};

struct findings {
  member_paths paths;
  amount checked;   // of placed owners
  amount unplaced;  // of ordinary owners, which may be anywhere
  std::map<std::pair<member_paths::id, misplacement>, amount> misplaced;
  std::set<std::pair<member_paths::id, std::string_view>> not_followed;
  bool has_placed_part = false;
  bool kernel_refused = false;

  [[nodiscard]] amount all_misplaced() const;

  /// The report on an object of that type on that logical node.
  [[nodiscard]] std::string text(std::string_view type, int node) const;
};

}  // namespace numatype::detail::auditing
