#pragma once

#include <cstddef>
#include <memory>
#include <numatype/nodes.hpp>
#include <numatype/scope.hpp>
#include <type_traits>
#include <utility>

namespace numatype {

/// `std::make_unique<T>(args...)` on a node that is chosen at run time.
template <class T, class... Args>
[[nodiscard]] std::unique_ptr<T> make_on(int k, Args&&... args) {
  const scope on(detail::for_object_on{detail::checked_placement("make_on", k)});
  if constexpr (std::is_array_v<T>) {
    return std::make_unique<T>(std::forward<Args>(args)...);
  } else if constexpr (std::is_aggregate_v<T> && !std::is_constructible_v<T, Args...>) {
    return std::unique_ptr<T>(new T{std::forward<Args>(args)...});
  } else {
    return std::unique_ptr<T>(new T(std::forward<Args>(args)...));
  }
}

}  // namespace numatype
