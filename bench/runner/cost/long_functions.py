"""Sources of one long function each, on which any analysis that is not linear shows."""


def call_chain(calls: int) -> str:
    links = "".join(f'\n      .append("{number}")' for number in range(calls))
    return f"""\
#include <string>
#include <utility>

struct Query {{
  void build();
  std::string text;
}};

void Query::build() {{
  std::string local;
  local{links};
  text = std::move(local);
}}
"""


def many_locals(count: int) -> str:
    stores = "".join(f"  Node* local{number} = new Node{{list.head, {number}}};\n"
                     f"  list.head = local{number};\n" for number in range(count))
    return f"""\
struct Node {{
  Node* next;
  int number;
}};

struct List {{
  Node* head;
}};

void fill(List& list) {{
{stores}}}
"""
