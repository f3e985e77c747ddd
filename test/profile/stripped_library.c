/* A C library with no symbols but the two that it exports. */
#include <stdlib.h>
#include <string.h>

struct link {
  struct link* next;
  char text[120];
};

static __attribute__((noinline)) struct link* new_link(struct link* next) {
  struct link* added = malloc(sizeof *added);
  added->next = next;
  memset(added->text, 't', sizeof added->text);
  return added;
}

void* open_list(int count) {
  struct link* head = NULL;
  while (count-- > 0) head = new_link(head);
  return head;
}

void close_list(void* list) {
  for (struct link *each = list, *next; each != NULL; each = next) {
    next = each->next;
    free(each);
  }
}
