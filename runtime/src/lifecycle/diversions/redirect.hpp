// Points a library's functions at the runtime's replacements, by the same two steps as a diversion.
// Unlike a definition in the executable, that leaves the program's link as it was.
//
// Other threads may be running. For a moment they can reach one function's replacement and
// another's original, and a slot that is being bound lazily can keep the original for good. Where
// that would not be safe, redirect from a constructor of the runtime, if `can_place()`.
#pragma once

#include <cstdint>
#include <span>

#include "lifecycle/diversions/elf_object.hpp"

namespace numatype::detail {

struct redirection {
  /// `real` is set to the library's function before anything can reach `ours`.
  template <class Function>
  redirection(symbol_name function, Function* ours, Function*& real)
      : name(function),
        replacement(reinterpret_cast<std::uintptr_t>(ours)),
        original(static_cast<void*>(&real)) {}

  symbol_name name;
  std::uintptr_t replacement;
  void* original;
};

inline constexpr std::size_t redirections_at_once = 16;

/// Redirects each function in the first initial object that defines it, for the initial objects
/// and for all that are loaded from now on. Takes no lock of the loader's, and calls no malloc.
void redirect(std::span<const redirection> functions) noexcept;

/// The same for a library that may have been opened later, and for every object. Safe to repeat.
void redirect_in(const elf_object& library, std::span<const redirection> functions) noexcept;

/// Redirects only the calls that `caller` makes.
void redirect_calls_from(const elf_object& caller, const redirection& function) noexcept;

/// The address of a function in a library, or 0.
std::uintptr_t function_in(const elf_object& library, const symbol_name& name) noexcept;

}  // namespace numatype::detail
