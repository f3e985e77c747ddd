#include "options.hpp"

#include <algorithm>
#include <charconv>

#include "failure.hpp"

namespace numatype::command {

std::optional<int> node_in(std::string_view memory) {
  const std::size_t equals = memory.find('=');
  if (equals == std::string_view::npos) return std::nullopt;
  int node = 0;
  const char* const end = memory.data() + memory.size();
  const auto [stop, error] = std::from_chars(memory.data() + equals + 1, end, node);
  if (error != std::errc() || stop != end || node < 0) return std::nullopt;
  return node;
}

void check_value(const option& checked, const std::string& value) {
  const words choices = split(checked.choices, "|");
  const auto matches = [&](std::string_view choice) {
    if (!choice.ends_with("=N")) return value == choice;
    return value.starts_with(choice.substr(0, choice.size() - 1)) && node_in(value).has_value();
  };
  if (std::ranges::none_of(choices, matches))
    throw failure(bad_arguments, std::string(checked.flag) + ": '" + value + "' is not one of " +
                                     join(choices, ", "));
}

std::optional<std::string> conflict_in(const run_options& options) {
  const bool can_balance = options.memory.empty() || options.memory == "first-touch" ||
                           options.memory.starts_with("bind=");
  if (options.autonuma == "on" && !can_balance)
    return "--autonuma on cannot go with --memory " + options.memory +
           ": the kernel balances only first-touch and bound memory";
  return std::nullopt;
}

words as_arguments(const run_options& options) {
  words arguments;
  for (const option& each : all_options)
    if (const std::string& value = options.*each.value; !value.empty())
      arguments.insert(arguments.end(), {each.flag, value});
  return arguments;
}

}  // namespace numatype::command
