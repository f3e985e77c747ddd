#include "text.hpp"

#include <algorithm>
#include <cctype>
#include <iomanip>
#include <sstream>

namespace numatype::command {
namespace {

bool is_plain_in_shell(unsigned char c) {
  return std::isalnum(c) != 0 || std::string_view("%+,-./:=@_").find(c) != std::string_view::npos;
}

std::string quoted(const std::string& word) {
  if (!word.empty() && std::ranges::all_of(word, is_plain_in_shell)) return word;
  std::string result = "'";
  for (const char c : word) result += c == '\'' ? R"('\'')" : std::string(1, c);
  return result + "'";
}

}  // namespace

std::string join(const words& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != &parts.front()) text += separator;
    text += part;
  }
  return text;
}

words split(std::string_view text, std::string_view separators) {
  words parts;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find_first_of(separators), text.size());
    if (length > 0) parts.emplace_back(text.substr(0, length));
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return parts;
}

std::string with_decimals(double number, int decimals) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << number;
  return text.str();
}

std::string as_number(double number) {
  std::ostringstream text;
  text << std::setprecision(9) << number;
  return text.str();
}

std::string as_shell_line(const words& arguments) {
  words parts(arguments.size());
  std::ranges::transform(arguments, parts.begin(), quoted);
  return join(parts, " ");
}

std::string as_table(const std::vector<words>& rows, std::string_view alignment) {
  std::vector<std::size_t> widths;
  for (const words& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }

  std::string table;
  for (words row : rows) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      const bool is_left = i < alignment.size() && alignment[i] == 'l';
      row[i].insert(is_left ? row[i].size() : 0, widths[i] - row[i].size(), ' ');
    }
    const std::string line = join(row, "  ");
    table += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  return table;
}

}  // namespace numatype::command
