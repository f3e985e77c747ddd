#include "lifecycle/diversions/redirect.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <mutex>

#include "base/locks.hpp"
#include "base/runtime_section.hpp"
#include "lifecycle/diversions/loaded_objects.hpp"
#include "lifecycle/diversions/rebinder.hpp"

namespace numatype::detail {
namespace {

std::uintptr_t original_of(const redirection& function) { return *function.original_address; }

/// False if the library lacks the function, or if the replacement already serves another's.
bool learn_original(const elf_object& library, const redirection& function) {
  const std::uintptr_t found = function_in(library, function.name);
  if (original_of(function) == 0) {
    *function.original_address = found;
    std::atomic_thread_fence(std::memory_order_release);
  }
  return found != 0 && (found == original_of(function) || found == function.replacement);
}

/// The functions whose symbols now lead to their replacements.
class redirected_symbols {
 public:
  bool add(const elf_object& library, const redirection& function) {
    if (!learn_original(library, function)) return false;
    const std::uintptr_t original = original_of(function);
    elf_editor editor(library);
    for (std::size_t index = 0; (index = library.find_definition(function.name, index)) != 0;) {
      const Elf64_Addr& value = library.symbol(index).st_value;
      if (library.base() + value != original) continue;
      editor.write(address_of(&value), function.replacement - library.base());
    }
    entries_.at(size_++) = {&function.name, original, function.replacement};
    return true;
  }

  std::span<const diversion> entries() const { return {entries_.data(), size_}; }

 private:
  std::array<diversion, redirections_at_once> entries_;
  std::size_t size_ = 0;
};

}  // namespace

std::uintptr_t function_in(const elf_object& library, const symbol_name& name) noexcept {
  const std::size_t index = library.find_definition(name);
  // The value of an indirect function is its resolver.
  if (index == 0 || ELF64_ST_TYPE(library.symbol(index).st_info) != STT_FUNC) return 0;
  return library.base() + library.symbol(index).st_value;
}

void redirect(std::span<const redirection> functions) noexcept {
  const runtime_section section;
  const std::lock_guard lock(locks::editing);
  redirected_symbols symbols;
  for (const redirection& function : functions) {
    for (const elf_object& library : initial_objects()) {
      if (symbols.add(library, function)) break;
    }
  }
  if (symbols.entries().empty()) return;
  const rebinder slots(symbols.entries());
  for (const elf_object& object : initial_objects()) slots.rebind(object);
}

void redirect_in(const elf_object& library, std::span<const redirection> functions) noexcept {
  const runtime_section section;
  redirected_symbols symbols;
  {
    const std::lock_guard lock(locks::editing);
    for (const redirection& function : functions) symbols.add(library, function);
  }
  const rebinder slots(symbols.entries());
  elf_object::for_each([&](const elf_object& object) {
    const std::lock_guard lock(locks::editing);
    // The loader may still be writing to an object that it already lists.
    if (is_in_loaded_object(object.some_address())) slots.rebind(object);
  });
}

void redirect_calls_from(const elf_object& caller, const redirection& function) noexcept {
  const runtime_section section;
  const std::lock_guard lock(locks::editing);
  const auto defines = [&](const elf_object& library) { return learn_original(library, function); };
  if (std::ranges::none_of(initial_objects(), defines)) return;
  const diversion slot{&function.name, diversion::anything, function.replacement};
  rebinder({&slot, 1}).rebind(caller);
}

void restore_calls_from(const elf_object& caller, const redirection& function) noexcept {
  const runtime_section section;
  const std::lock_guard lock(locks::editing);
  const diversion slot{&function.name, diversion::anything, original_of(function)};
  if (slot.forwarder != 0) rebinder({&slot, 1}).rebind(caller);
}

}  // namespace numatype::detail
