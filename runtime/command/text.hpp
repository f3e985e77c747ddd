// The forms in which the command reads and prints lists, tables and command lines.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace numatype::command {

using words = std::vector<std::string>;

std::string join(const words& parts, std::string_view separator);

/// Leaves out empty parts.
words split(std::string_view text, std::string_view separators);

std::string with_decimals(double number, int decimals);

/// With up to nine digits, and no trailing zeros.
std::string as_number(double number);

/// A line that a shell would split into these words.
std::string as_shell_line(const words& arguments);

/// Lines of aligned columns. `alignment` has an 'l' or an 'r' for each; the rest are 'r'.
std::string as_table(const std::vector<words>& rows, std::string_view alignment);

}  // namespace numatype::command
