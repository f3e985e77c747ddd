// Lets a new thread work for the object that starts it.
#include <dlfcn.h>
#include <pthread.h>

#include "interposers.hpp"

namespace numatype::detail {
namespace {

thread_creator* next_thread_creator() {
  static constinit thread_creator* next = nullptr;
  if (next == nullptr) next = reinterpret_cast<thread_creator*>(dlsym(RTLD_NEXT, "pthread_create"));
  return next;
}

/// Early, since dlsym takes the loader's lock.
[[gnu::used, gnu::section(".preinit_array")]] void (*const find_thread_creator)() = [] {
  next_thread_creator();
};

}  // namespace
}  // namespace numatype::detail

extern "C" [[gnu::weak]] int pthread_create(pthread_t* handle, const pthread_attr_t* attributes,
                                            void* (*routine)(void*), void* argument) noexcept {
  using namespace numatype::detail;
  return create_thread(next_thread_creator(), handle, attributes, routine, argument);
}
