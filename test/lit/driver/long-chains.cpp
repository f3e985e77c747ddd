// Neither a long chain of calls, nor one of functions, takes exponential time or the whole stack.
// RUN: %numatype_cxx -O0 -ftemplate-depth=2000 %s %libs -o %t && %t | FileCheck %s
#include <show.hpp>
#include <string>

#define TIMES_10(code) code code code code code code code code code code

struct Page {
  std::string text;
  int* cell;
};

void write(Page& page) {
  std::string text;
  text TIMES_10(TIMES_10(TIMES_10(.append("a"))));
  page.text = std::move(text);
}

// Each calls the next twice.
template <int Depth>
void pass_down(Page& page, int* cell, bool twice) {
  if constexpr (Depth == 0) {
    page.cell = cell;
  } else {
    if (twice) pass_down<Depth - 1>(page, cell, twice);
    pass_down<Depth - 1>(page, cell, twice);
  }
}

int main() {
  Page& page = *new numa<Page, 1>();
  write(page);
  show("calls", page.text.data());  // CHECK: calls: node 1
  pass_down<1000>(page, new int(), false);
  show("functions", page.cell);  // CHECK: functions: node 1
}
