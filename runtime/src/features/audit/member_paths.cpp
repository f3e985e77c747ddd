#include "member_paths.hpp"

namespace numatype::detail::auditing {

member_paths::id member_paths::add(const step& next) {
  steps_.push_back(next);
  return steps_.size() - 1;
}

member_paths::id member_paths::extend(id path, const char* label) {
  if (*label == '\0') return path;
  const auto [entry, is_new] = known_.try_emplace({path, label});
  if (is_new) entry->second = add({path, label, nullptr});
  return entry->second;
}

member_paths::id member_paths::enter(id path, const shape& type) {
  const auto [entry, is_new] = known_.try_emplace({path, &type});
  if (is_new) {
    id outer = path;
    while (outer != root && steps_[outer].entered != &type) outer = steps_[outer].parent;
    entry->second = outer != root ? outer : add({path, "", &type});
  }
  return entry->second;
}

std::string member_paths::text(id path) const {
  std::string text;
  for (; path != root; path = steps_[path].parent) text.insert(0, steps_[path].label);
  if (text.starts_with('.')) text.erase(0, 1);
  return text.empty() ? "(itself)" : text;
}

}  // namespace numatype::detail::auditing
