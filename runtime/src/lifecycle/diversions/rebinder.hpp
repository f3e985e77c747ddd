// Binds again the slots that the loader has already bound to a function.
#pragma once

#include <bitset>
#include <cstdint>
#include <span>

#include "lifecycle/diversions/elf_object.hpp"

namespace numatype::detail {

struct diversion {
  /// Stands for `original` where a slot is to change whatever it holds.
  static constexpr std::uintptr_t anything = 0;

  const symbol_name* name;
  std::uintptr_t original;
  std::uintptr_t forwarder;
};

class rebinder {
 public:
  explicit rebinder(std::span<const diversion> diversions);

  /// The runtime's own slots are spared: its forwarders must not lead back to themselves.
  void rebind(const elf_object& object) const;

 private:
  /// Symbol indices, modulo the size.
  using symbol_filter = std::bitset<4096>;

  bool has(const char* name) const;
  const diversion* find(const char* name, std::uintptr_t bound) const;
  symbol_filter diverted_symbols_of(const elf_object& object) const;

  std::span<const diversion> diversions_;
  std::bitset<1024> prefixes_;
};

}  // namespace numatype::detail
