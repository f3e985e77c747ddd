#include "base/settings.hpp"

#include <cstdlib>
#include <cstring>
#include <initializer_list>

namespace numatype::detail {
namespace {

using words = std::initializer_list<const char*>;

void describe_bad_value(const char* name, const char* value, words valid, message& error) {
  error.append("%s=\"%.200s\": the valid values are ", name, value);
  for (const char* const& word : valid) {
    const char* separator = &word == valid.end() - 1 ? " and " : ", ";
    error.append("%s%s", &word == valid.begin() ? "" : separator, word);
  }
}

/// The position of the variable's value in `valid`, whose first word is the default.
template <class Setting>
Setting choose(const char* name, words valid, message& error) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return Setting{};
  for (const char* const& word : valid) {
    if (std::strcmp(word, value) == 0) return static_cast<Setting>(&word - valid.begin());
  }
  if (error.empty()) describe_bad_value(name, value, valid, error);
  return Setting{};
}

}  // namespace

settings read_settings(message& error) noexcept {
  return {
      .policy =
          choose<memory_policy>("NUMATYPE_POLICY", {"bind", "preferred", "off", "remote"}, error),
      .huge_pages =
          choose<huge_page_use>("NUMATYPE_HUGE_PAGES", {"auto", "always", "never"}, error),
      .strict = choose<bool>("NUMATYPE_STRICT", {"0", "1"}, error),
      .report = choose<bool>("NUMATYPE_REPORT", {"0", "1"}, error),
  };
}

const settings& process_settings() noexcept {
  static const settings values = [] {
    message error;
    const settings read = read_settings(error);
    if (!error.empty()) stop("%s", error.c_str());
    return read;
  }();
  return values;
}

void degrade(first_time& first, const message& cause, const char* consequence) noexcept {
  if (process_settings().strict) stop("%s Stopping, because NUMATYPE_STRICT=1.", cause.c_str());
  if (first()) say("%s %s", cause.c_str(), consequence);
}

}  // namespace numatype::detail
