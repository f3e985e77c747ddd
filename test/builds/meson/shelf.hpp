#pragma once

struct Shelf {
  int* from_new = nullptr;
  void* from_malloc = nullptr;

  void stock();
};
