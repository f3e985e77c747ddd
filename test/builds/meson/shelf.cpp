#include "shelf.hpp"

#include <cstdlib>

void Shelf::stock() {
  from_new = new int(1);
  from_malloc = std::calloc(1, 100);
}

int count_shelves() { return 1; }
