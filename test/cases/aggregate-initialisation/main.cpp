// An aggregate can be initialised the ways T can, and comes apart in a structured binding.
#include <array>
#include <string>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Row {
  int id;
  std::string name;
};

static void check_row(const Row& row, int id, int node, const char* label) {
  expect(row.id == id && row.name == std::string(60, 'n'), label);
  expect_on(&row, node, label);
  expect_on(row.name.data(), node, label);
}

int main() {
  const std::string name(60, 'n');
  auto* braces = new numa<Row, 1>{1, name};
  auto* parentheses = new numa<Row, 2>(2, name);
  auto* designated = new numa<Row, 3>(Row{.id = 3, .name = name});
  check_row(*braces, 1, 1, "braces");
  check_row(*parentheses, 2, 2, "parentheses");
  check_row(*designated, 3, 3, "designated initialisers");

  auto& [id, text] = *braces;
  text.append(500, 'x');
  expect(id == 1 && braces->name.size() == 560, "structured binding");
  expect_on(text.data(), 1, "string grown through a structured binding");

  auto* numbers = new numa<std::array<int, 3>, 2>{4, 5, 6};
  expect((*numbers)[0] == 4 && (*numbers)[2] == 6, "array elements");
  expect_on(numbers, 2, "array");

  delete braces;
  delete parentheses;
  delete designated;
  delete numbers;
  return finish();
}
