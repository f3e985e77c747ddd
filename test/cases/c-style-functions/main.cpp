// Free functions in the C style allocate into a local first and link the memory in afterwards.
#include <cstdlib>
#include <cstring>

#include "../../support/check.hpp"
#include "numatype.hpp"

struct Link {
  char* key;
  Link* next;
};

struct List {
  Link* head = nullptr;
};

static void list_push(List* list, const char* key) {
  Link* link = static_cast<Link*>(std::malloc(sizeof *link));
  link->key = strdup(key);
  link->next = list->head;
  list->head = link;
}

static void list_append(List& list, const char* key) {
  char* copy = strdup(key);
  Link* link = static_cast<Link*>(std::calloc(1, sizeof *link));
  link->key = copy;
  Link** end = &list.head;
  while (*end) end = &(*end)->next;
  *end = link;
}

static void fill_check_and_clear(List* list, int node) {
  for (int i = 0; i < 20; ++i) {
    list_push(list, "pushed");
    list_append(*list, "appended");
  }
  int count = 0;
  while (Link* link = list->head) {
    const bool pushed = count++ < 20;
    expect(std::strcmp(link->key, pushed ? "pushed" : "appended") == 0, "key");
    expect_on(link, node, pushed ? "pushed link" : "appended link");
    expect_on(link->key, node, pushed ? "pushed key" : "appended key");
    list->head = link->next;
    std::free(link->key);
    std::free(link);
  }
  expect(count == 40, "length");
}

int main() {
  numa<List, 2>* placed = new numa<List, 2>();
  List plain;
  fill_check_and_clear(placed, 2);
  fill_check_and_clear(&plain, 0);
  delete placed;
  return finish();
}
