// Tells in one load that an address is in no tracked range, as nearly all are.
//
// Each cell counts the ranges that touch 64 bytes. Addresses 1 GiB apart share a cell. The cells
// are mapped for the first range, and until then a mask of 0 sends every address to one zero. The
// mask is written last and read first, so no reader pairs it with the old pointers.
//
// A range that is too large to count *floods* the filter instead: a narrow mask sends every address
// to the first few cells, which are saturated. Writers ignore the mask, so the counts stay right.
//
// For the other addresses it keeps versions, by which a thread can reuse an earlier answer.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>

#include "base/address_range.hpp"
#include "base/permanent_memory.hpp"
#include "base/slice.hpp"

namespace numatype::detail {

class tracked_filter {
 public:
  /// 0 if no range holds the address.
  unsigned suspicion(std::uintptr_t address) const noexcept {
    const std::uint32_t index = index_of(address);
    return peek(load(cells_)[index]);
  }

  /// For assembly that does the same.
  static constexpr unsigned cell_shift = 6;
  static constexpr std::size_t mask_offset() noexcept { return offsetof(tracked_filter, mask_); }
  static constexpr std::size_t cells_offset() noexcept { return offsetof(tracked_filter, cells_); }

  /// Call before the first `add`. False if memory is short.
  bool prepare() noexcept {
    if (mask() != 0) return true;
    const bool ready = map_once(cells_, &no_cell_, std::size_t{1} << (address_bits - cell_shift)) &&
                       map_once(versions_, &no_version_, std::size_t{1} << version_bits);
    std::uint32_t unset = 0;
    if (ready) std::atomic_ref(mask_).compare_exchange_strong(unset, full_mask);
    return ready;
  }

  /// Call these after the change to the table.
  void add(std::uintptr_t begin, std::size_t size) noexcept { change(begin, size, +1); }
  void remove(std::uintptr_t begin, std::size_t size) noexcept { change(begin, size, -1); }

  /// Makes every address suspect, until `end_flood`. One thread at a time may call these two.
  void flood() noexcept {
    for (std::uint32_t index = 0; index <= flood_mask >> cell_shift; ++index) {
      std::atomic_ref(load(cells_)[index]).store(saturated, std::memory_order_relaxed);
    }
    std::atomic_ref(mask_).store(flood_mask);
  }

  void end_flood() noexcept { std::atomic_ref(mask_).store(full_mask); }

  /// What is left of `add` and `remove` for a range that floods.
  void change_versions(std::uintptr_t begin, std::size_t size) noexcept {
    if (size >> page_shift >> version_bits == 0) return change_version_of_each_page(begin, size);
    for (std::uint32_t index = 0; index >> version_bits == 0; ++index) {
      ++std::atomic_ref(load(versions_)[index]);
    }
  }

  /// Changes whenever a range that holds the address comes or goes.
  std::uint32_t version(std::uintptr_t address) const noexcept {
    const std::uint32_t index = version_index(address >> page_shift) & mask();
    return __atomic_load_n(&load(versions_)[index], __ATOMIC_ACQUIRE);
  }

 private:
  static constexpr unsigned address_bits = 30;
  static constexpr unsigned page_shift = 12;
  static constexpr unsigned version_bits = 14;

  static constexpr std::uint32_t full_mask = (1U << address_bits) - 1;

  /// No narrower, because the versions use the mask too.
  static constexpr std::uint32_t flood_mask = (1U << version_bits) - 1;

  /// The bytes that one 64-bit word of cells stands for.
  static constexpr std::size_t word_span = sizeof(std::uint64_t) << cell_shift;

  /// A cell that gets this far has lost count, and stays.
  static constexpr std::uint8_t saturated = 255;

  template <class T>
  static T* load(T* const& table) noexcept {
    return __atomic_load_n(&table, __ATOMIC_RELAXED);
  }

  template <class T>
  static bool map_once(T*& table, T* stand_in, std::size_t count) noexcept {
    if (load(table) != stand_in) return true;
    T* fresh = static_cast<T*>(map_zeros(count * sizeof(T)));
    if (fresh == nullptr) return false;
    if (!std::atomic_ref(table).compare_exchange_strong(stand_in, fresh)) {
      unmap_zeros(fresh, count * sizeof(T));
    }
    return true;
  }

  std::uint32_t mask() const noexcept { return __atomic_load_n(&mask_, __ATOMIC_ACQUIRE); }

  std::uint32_t index_of(std::uintptr_t address) const noexcept {
    return (static_cast<std::uint32_t>(address) & mask()) >> cell_shift;
  }

  /// Scattered, or the stacks of different threads would write to one cache line.
  static std::uint32_t version_index(std::uintptr_t page) noexcept {
    return static_cast<std::uint32_t>(page) * 0x9e3779b1U >> (32 - version_bits);
  }

  std::uint8_t& cell_of(std::uintptr_t address) noexcept {
    return load(cells_)[(address & full_mask) >> cell_shift];
  }

  void change(std::uintptr_t begin, std::size_t size, int step) noexcept {
    if (size >= 2 * word_span) return change_long(begin, size, step);
    count_in_cells(begin, begin + size, step);
    change_version_of_each_page(begin, size);
  }

  [[gnu::noinline]] void change_long(std::uintptr_t begin, std::size_t size, int step) noexcept {
    std::uintptr_t next = round_up(begin, word_span);
    if (next != begin) count_in_cells(begin, next, step);
    for (; next + word_span <= begin + size; next += word_span) count_in_word(next, step);
    if (next != begin + size) count_in_cells(next, begin + size, step);
    change_versions(begin, size);
  }

  void change_version_of_each_page(std::uintptr_t begin, std::size_t size) noexcept {
    for (auto page = begin >> page_shift; page <= (begin + size - 1) >> page_shift; ++page) {
      ++std::atomic_ref(load(versions_)[version_index(page)]);
    }
  }

  void count_in_cells(std::uintptr_t begin, std::uintptr_t end, int step) noexcept {
    for (std::uintptr_t line = begin >> cell_shift; line <= (end - 1) >> cell_shift; ++line) {
      const std::atomic_ref cell(cell_of(line << cell_shift));
      // Guessing the count spares a fresh page the fault that a load would add.
      std::uint8_t count = step > 0 ? 0 : 1;
      while (count != saturated && !cell.compare_exchange_weak(count, count + step)) {
      }
    }
  }

  void count_in_word(std::uintptr_t begin, int step) noexcept {
    constexpr std::uint64_t ones = 0x0101'0101'0101'0101;
    const std::atomic_ref cells(reinterpret_cast<std::uint64_t&>(cell_of(begin)));
    std::uint64_t counts = step > 0 ? 0 : ones;
    // A saturated cell has its top bit set. Without one, no carry can reach a neighbour.
    while ((counts & ones << 7) == 0) {
      if (cells.compare_exchange_weak(counts, step > 0 ? counts + ones : counts - ones)) return;
    }
    count_in_cells(begin, begin + word_span, step);
  }

  std::uint32_t mask_ = 0;
  std::uint8_t no_cell_ = 0;
  std::uint32_t no_version_ = 0;
  std::uint8_t* cells_ = &no_cell_;
  std::uint32_t* versions_ = &no_version_;
};

}  // namespace numatype::detail
