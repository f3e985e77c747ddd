// How libstdc++ and libc++ represent a string or a vector, in words. The plugin has checked that
// the unit's library is one of these (plugin/ast/StdBuffers.cpp).
//
//   gnu_string    data, length, and then either the capacity or a short string itself
//   llvm_string   the characters allocated, with bit 0 set unless it is short; length; data
//   gnu_bits      data, unused, last word, bits in that, end of the allocation
//   llvm_bits     data, length in bits, words allocated
//   vector        data, end, end of the allocation
#pragma once

#include <climits>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <numatype/abi.hpp>

namespace numatype::detail {

/// A view of one string or vector.
class buffer {
 public:
  buffer(std::byte* object, const rehome_part& part) noexcept : object_(object), part_(part) {}

  /// Null for a short string of libc++'s.
  std::byte* data() const noexcept {
    if (part_.kind != part_kind::llvm_string) return get<std::byte*>(0);
    return get(0) % 2 == 0 ? nullptr : get<std::byte*>(2);
  }

  /// 0 if it has no block of its own.
  std::size_t allocated_bytes() const noexcept {
    switch (part_.kind) {
      case part_kind::gnu_string:
        return is_short_at(object_) ? 0 : (get(2) + 1) * part_.element_size;
      case part_kind::llvm_string:
        return data() == nullptr ? 0 : (get(0) - 1) * part_.element_size;
      case part_kind::gnu_bits:
        return get(4) - get(0);
      case part_kind::llvm_bits:
        return get(2) * word_size;
      default:
        return get(2) - get(0);
    }
  }

  std::size_t used_bytes() const noexcept {
    switch (part_.kind) {
      case part_kind::gnu_string:
      case part_kind::llvm_string:
        return (get(1) + 1) * part_.element_size;
      case part_kind::gnu_bits:
        return get(2) - get(0) + (get<unsigned>(3) != 0 ? word_size : 0);
      case part_kind::llvm_bits:
        return (get(1) + word_bits - 1) / word_bits * word_size;
      default:
        return get(1) - get(0);
    }
  }

  void point_at(std::byte* block) noexcept {
    const std::size_t data_index = part_.kind == part_kind::llvm_string ? 2 : 0;
    const std::uintptr_t distance = reinterpret_cast<std::uintptr_t>(block) - get(data_index);
    shift(data_index, distance);
    if (part_.kind == part_kind::vector) {
      shift(1, distance);
      shift(2, distance);
    } else if (part_.kind == part_kind::gnu_bits) {
      shift(2, distance);
      shift(4, distance);
    }
  }

  /// For an object whose bytes were copied from `old`, which is not read.
  void mend_after_copy(const std::byte* old) noexcept {
    if (part_.kind == part_kind::gnu_string && is_short_at(old)) point_at(object_ + 2 * word_size);
  }

 private:
  static constexpr std::size_t word_size = sizeof(std::uintptr_t);
  static constexpr std::size_t word_bits = word_size * CHAR_BIT;

  bool is_short_at(const std::byte* self) const noexcept { return data() == self + 2 * word_size; }

  template <class T = std::uintptr_t>
  T get(std::size_t index) const noexcept {
    T value;
    // The interposers are built with -fno-builtin.
    __builtin_memcpy(static_cast<void*>(&value), object_ + index * word_size, sizeof(T));
    return value;
  }

  void shift(std::size_t index, std::uintptr_t distance) noexcept {
    const std::uintptr_t value = get(index) + distance;
    std::memcpy(object_ + index * word_size, &value, word_size);
  }

  std::byte* object_;
  const rehome_part& part_;
};

}  // namespace numatype::detail
