// The functions that this library stands in front of.
#pragma once

#include <dlfcn.h>

#include <algorithm>
#include <atomic>

namespace numatype::pinning {

template <std::size_t Size>
struct symbol_name {
  constexpr symbol_name(const char (&given)[Size]) { std::copy_n(given, Size, text); }
  char text[Size];
};

/// Found as this library loads, since dlsym waits while any thread is in dlopen. Another library's
/// constructor may call even earlier.
template <symbol_name Name>
class next_definition {
 public:
  static void* address() {
    static constinit std::atomic<void*> found;
    if (found == nullptr) found = dlsym(RTLD_NEXT, Name.text);
    static_cast<void>(&at_load_);
    return found;
  }

 private:
  static inline void* const at_load_ = address();
};

}  // namespace numatype::pinning

#define NEXT(function) \
  reinterpret_cast<decltype(&(function))>(numatype::pinning::next_definition<#function>::address())

#define INTERPOSER extern "C" [[gnu::visibility("default")]]
