// The empty first base of numa<T,k>. It tells the runtime which node the object's bytes belong to,
// wherever they lie, from before T's constructor until after T's destructor.
#pragma once

#include <type_traits>

#include <numatype/abi.hpp>
#include <numatype/attributes.hpp>

namespace numatype::detail {

#if defined(NUMATYPE_DETAIL_PLUGIN) || defined(NUMATYPE_SHALLOW)
template <class T, int K>
struct numa_requirements {};
#else
[[gnu::error(
    "numa<> needs the numatype plugin: build with Clang and numatype_enable(<target>) or the flags "
    "of `pkg-config --cflags numatype`, or define NUMATYPE_SHALLOW to place only the outer "
    "object")]] void numatype_plugin_is_not_loaded();

// Fails only when code is generated, so editors and linters, which lack the plugin, stay quiet.
template <class T, int K>
struct numa_requirements {
  [[gnu::used]] static void numatype_require_plugin() { numatype_plugin_is_not_loaded(); }
};
#endif

/// With no destructor to undo it, a trivially destructible T is left to the plugin to track.
template <class T, int K, bool = std::is_trivially_destructible_v<T>>
struct numa_tracker : numa_requirements<T, K> {};

template <class T, int K>
struct numa_tracker<T, K, false> : numa_requirements<T, K> {
  constexpr numa_tracker() noexcept {
    if (!__builtin_is_constant_evaluated()) numatype_abi1_track(this, sizeof(T), K);
  }

  constexpr numa_tracker(const numa_tracker& /*other*/) noexcept : numa_tracker() {}
  numa_tracker& operator=(const numa_tracker&) = default;

#ifdef __cpp_constexpr_dynamic_alloc
  constexpr ~numa_tracker() {
    if (!__builtin_is_constant_evaluated()) numatype_abi1_untrack(this, sizeof(T), K);
  }
#else
  ~numa_tracker() { numatype_abi1_untrack(this, sizeof(T), K); }
#endif
};

}  // namespace numatype::detail
