// Values whose memory exists before their keeper is known, so that only rehoming can place it.
#pragma once

#include <memory>
#include <show.hpp>
#include <string>
#include <utility>
#include <vector>

/// What `build` gives, on the ordinary heap.
template <class Build>
auto&& ordinary(Build build) {
  using T = decltype(build());
  static T* volatile value;
  value = new T(build());
  return std::move(*value);
}

inline std::string long_text() { return std::string(100, 'x'); }

inline std::string&& ordinary_text() { return ordinary(long_text); }
inline std::vector<int>&& ordinary_numbers() {
  return ordinary([] { return std::vector{1, 2, 3}; });
}

/// A plain reference to a new T on node `k`.
template <class T, class... Arguments>
T& placed(int k, Arguments&&... arguments) {
  return *numatype::make_on<T>(k, std::forward<Arguments>(arguments)...).release();
}
