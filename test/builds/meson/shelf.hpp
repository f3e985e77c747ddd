#pragma once

struct Shelf {
  int* from_new = nullptr;
  void* from_malloc = nullptr;

  void stock();
};

int count_shelves();
int count_through_facade();
