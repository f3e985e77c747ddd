#include "placeholders.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "failure.hpp"
#include "machine/id_list.hpp"

namespace numatype::command {
namespace {

constexpr std::string_view operators = "+-*/", unknown_operators = "%.()";

struct term {
  char operation;  // what joins it to the terms before
  std::string text;
};

bool is_number(const std::string& text) {
  return text.find_first_not_of("0123456789") == text.npos;
}

std::vector<term> terms_of(std::string_view expression) {
  std::vector<term> terms{{'+', ""}};
  for (const char each : expression) {
    if (operators.find(each) == operators.npos)
      terms.back().text += each;
    else
      terms.push_back({each, ""});
  }
  for (term& each : terms) each.text = join(split(each.text, " "), " ");
  return terms;
}

/// JSON, awk, find and the shell all have braces of their own.
bool is_placeholder(const std::string& inside, const variables& values) {
  const auto is_name = [&](const std::string& text) { return values.contains(text); };
  const auto is_operand = [&](const std::string& text) { return is_name(text) || is_number(text); };
  const auto is_filled = [](const term& each) { return !each.text.empty(); };
  const words operands = split(inside, std::string(operators).append(unknown_operators) + " ");
  if (operands.size() == 1) return is_name(inside);
  return std::ranges::any_of(operands, is_name) && std::ranges::all_of(operands, is_operand) &&
         inside.find_first_of("+-*/%") != inside.npos &&
         std::ranges::all_of(terms_of(inside), is_filled);
}

std::string evaluate(const std::vector<term>& terms, const variables& values,
                     const std::string& placeholder) {
  if (terms.size() == 1 && values.contains(terms[0].text)) return values.at(terms[0].text);
  const auto refuse_if = [&](bool is_wrong, const std::string& fault) {
    if (is_wrong) throw failure(bad_arguments, "--per-node: " + placeholder + " " + fault);
  };

  long sum = 0, product = 0;
  const auto end_product = [&] {
    refuse_if(__builtin_add_overflow(sum, product, &sum), "is too large");
  };
  for (const auto& [operation, text] : terms) {
    refuse_if(text == "cpus", "calculates with a list; cpu_count is a number");
    refuse_if(!values.contains(text) && !is_number(text),
              "may have only whole numbers and + - * /, as in {memory_mib*3/4}");
    const std::string& digits = values.contains(text) ? values.at(text) : text;
    long number = 0;
    refuse_if(
        std::from_chars(digits.data(), digits.data() + digits.size(), number).ec != std::errc(),
        "is too large");
    if (operation == '*') {
      refuse_if(__builtin_mul_overflow(product, number, &product), "is too large");
    } else if (operation == '/') {
      refuse_if(number == 0, "divides by zero on node " + values.at("node"));
      product /= number;
    } else {
      end_product();
      product = operation == '+' ? number : -number;
    }
  }
  end_product();
  refuse_if(sum < 0, "is negative on node " + values.at("node") + ": " + std::to_string(sum));
  return std::to_string(sum);
}

}  // namespace

variables instance_values(const machine_node& node, std::size_t index) {
  return {{"node", std::to_string(node.id)},
          {"index", std::to_string(index)},
          {"cpus", detail::format_ids<std::string>(node.allowed_cpus)},
          {"cpu_count", std::to_string(node.allowed_cpus.size())},
          {"memory_mib", std::to_string(node.memory_bytes >> 20)}};
}

variables as_environment(const variables& values) {
  variables environment;
  for (const auto& [name, value] : values) {
    std::string variable = "NUMATYPE_";
    for (const char letter : name) variable += static_cast<char>(std::toupper(letter));
    environment[variable] = value;
  }
  return environment;
}

std::string fill_in(const std::string& word, const variables& values) {
  std::string filled;
  for (std::size_t at = 0; at < word.size(); ++at) {
    const std::size_t end = word[at] == '{' ? word.find_first_of("{}", at + 1) : word.npos;
    const bool is_closed = end != word.npos && word[end] == '}';
    const std::string inside = is_closed ? word.substr(at + 1, end - at - 1) : "";
    // ${index} is a script's own variable. {node} has always been replaced even there.
    const bool is_scripts = filled.ends_with('$') && inside != "node";
    if (!is_scripts && is_placeholder(inside, values)) {
      filled += evaluate(terms_of(inside), values, "{" + inside + "}");
      at = end;
    } else {
      filled += word[at];
    }
  }
  return filled;
}

}  // namespace numatype::command
