// Names such as `index[*].second.value`, each kept once and passed around as a number.
#pragma once

#include <cstddef>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "pair_hash.hpp"

namespace numatype::detail::auditing {

struct shape;

class member_paths {
 public:
  using id = std::size_t;
  static constexpr id root = 0;

  /// `path` followed by `label`, which must outlive this object.
  id extend(id path, const char* label);

  /// The path of the members of a class that is found at `path`. A class within itself takes the
  /// path of the outer one, so the ten-millionth link of a list is named like the first.
  id enter(id path, const shape& type);

  [[nodiscard]] std::string text(id path) const;

 private:
  struct step {
    id parent;
    const char* label;
    const shape* entered;
  };

  id add(const step& next);

  std::vector<step> steps_{{root, "", nullptr}};
  std::unordered_map<std::pair<id, const void*>, id, pair_hash> known_;
};

}  // namespace numatype::detail::auditing
