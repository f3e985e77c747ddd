// The executable and its libraries. The initial ones, which were loaded at start-up, are never
// unloaded, so they can be read without the loader's lock.
#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "lifecycle/diversions/elf_object.hpp"

namespace numatype::detail {

void record_initial_objects() noexcept;

/// In the order in which the loader searches them.
std::span<const elf_object> initial_objects() noexcept;

/// Null if no initial object holds the address.
const elf_object* initial_object_at(std::uintptr_t address) noexcept;

/// From glibc 2.35 on it takes no lock, and so suits a signal handler or the child of a fork.
std::optional<elf_object> object_at(std::uintptr_t address) noexcept;

/// Whether an object that is completely loaded holds the address. Safe in a signal handler.
/// Before glibc 2.35, only the initial ones count.
bool is_in_loaded_object(std::uintptr_t address) noexcept;

}  // namespace numatype::detail
