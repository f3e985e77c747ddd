#include <string>

#include "../../support/expect.hpp"

import depot;

static void fill_and_check(Stack* stack, int k) {
  stack->push_out_of_line();
  stack->push_inline();
  stack->push_template(40U);
  for (const auto* link = stack->top; link != nullptr; link = link->next) {
    expect_on(link, k, "link");
    expect_on(link->value.data(), k, "string");
  }
}

int main() {
  fill_and_check(new numa<Stack, 1>(), 1);
  fill_and_check(stack_on_node_two(), 2);
  return finish();
}
