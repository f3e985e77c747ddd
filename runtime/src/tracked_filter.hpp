// Tells in one load that an address is in no tracked range, as nearly all are.
//
// Each cell counts the ranges that touch 64 bytes. Addresses 4 GiB apart share a cell. The array
// is large, but only the pages for tracked addresses are ever written.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace numatype::detail {

class tracked_filter {
 public:
  /// 0 if no range holds the address.
  unsigned suspicion(std::uintptr_t address) const noexcept {
    return std::atomic_ref(cells_[index_of(address)]).load(std::memory_order_relaxed);
  }

  void add(std::uintptr_t begin, std::size_t size) noexcept { change(begin, size, +1); }
  void remove(std::uintptr_t begin, std::size_t size) noexcept { change(begin, size, -1); }

 private:
  static constexpr unsigned cell_shift = 6;

  /// A cell that gets this far has lost count, and stays.
  static constexpr std::uint8_t saturated = 255;

  static std::uint32_t index_of(std::uintptr_t address) noexcept {
    return static_cast<std::uint32_t>(address) >> cell_shift;
  }

  void change(std::uintptr_t begin, std::size_t size, int step) noexcept {
    const std::uintptr_t last = (begin + size - 1) >> cell_shift;
    for (std::uintptr_t line = begin >> cell_shift; line <= last; ++line) {
      const std::atomic_ref cell(cells_[index_of(line << cell_shift)]);
      // Guessing the count spares a fresh page the fault that a load would add.
      std::uint8_t count = step > 0 ? 0 : 1;
      while (count != saturated && !cell.compare_exchange_weak(count, count + step)) {
      }
    }
  }

  // Not std::atomic, whose constructor would write to every page. Static storage starts as zeros.
  mutable std::array<std::uint8_t, std::size_t{1} << (32 - cell_shift)> cells_;
};

}  // namespace numatype::detail
