#include "shelf.hpp"

int count_through_facade() { return count_shelves(); }
