#pragma once

#include <new>

namespace numatype::detail {

/// Tries until `attempt` gives a block, as operator new does.
template <class Allocate>
void* with_new_handler(Allocate attempt) {
  for (;;) {
    if (void* block = attempt()) return block;
    const std::new_handler handler = std::get_new_handler();
    if (handler == nullptr) throw std::bad_alloc();
    handler();
  }
}

}  // namespace numatype::detail
