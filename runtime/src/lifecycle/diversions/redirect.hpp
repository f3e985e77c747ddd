// Points a library's functions at the runtime's replacements, by the same two steps as a diversion.
// Unlike a definition in the executable, that leaves the program's link as it was.
//
// Other threads may be running. For a moment they can reach one function's replacement and
// another's original, and a slot that is being bound lazily can keep the original for good. Where
// that would not be safe, redirect from a constructor of the runtime, if `can_place()`.
#pragma once

#include <atomic>
#include <cstdint>
#include <span>
#include <type_traits>

#include "lifecycle/diversions/elf_object.hpp"

namespace numatype::detail {

/// The library's own function, for its replacement to call. It is set once, before any slot leads
/// to the replacement.
template <class Function>
struct original {
  template <class... Arguments>
  auto operator()(Arguments... arguments) const {
    std::uintptr_t found = address.load(std::memory_order_relaxed);
    // On Arm, that load can overtake the one from the slot by which the caller came.
    if (found == 0) [[unlikely]] {
      std::atomic_thread_fence(std::memory_order_acquire);
      found = address.load(std::memory_order_relaxed);
    }
    return reinterpret_cast<Function*>(found)(arguments...);
  }

  std::atomic<std::uintptr_t> address = 0;
};

struct redirection {
  template <class Function>
  redirection(symbol_name function, std::type_identity_t<Function*> ours, original<Function>& real)
      : name(function),
        replacement(reinterpret_cast<std::uintptr_t>(ours)),
        original_address(&real.address) {}

  symbol_name name;
  std::uintptr_t replacement;
  std::atomic<std::uintptr_t>* original_address;
};

inline constexpr std::size_t redirections_at_once = 16;

/// Redirects each function in the first initial object that defines it, for the initial objects
/// and for all that are loaded from now on. Takes no lock of the loader's, and calls no malloc.
void redirect(std::span<const redirection> functions) noexcept;

/// The same for a library that may have been opened later, and for every object. Safe to repeat.
void redirect_in(const elf_object& library, std::span<const redirection> functions) noexcept;

/// Redirects only the calls that `caller` makes.
void redirect_calls_from(const elf_object& caller, const redirection& function) noexcept;

/// Leads the calls that `caller` makes to the original of a redirected function.
void restore_calls_from(const elf_object& caller, const redirection& function) noexcept;

/// The address of a function in a library, or 0.
std::uintptr_t function_in(const elf_object& library, const symbol_name& name) noexcept;

}  // namespace numatype::detail
