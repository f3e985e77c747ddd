// libtbb frees through two pointers in its data, which it aims at tbbmalloc once, at first use.
// Redirecting its exported functions would not do: it frees some blocks that its headers allocated,
// such as a pipeline's filters, and with -Bsymbolic or LTO those calls pass through no slot.
#include "features/tbb/free_handlers.hpp"

#include <sys/mman.h>

#include <atomic>

#include "base/address_range.hpp"
#include "base/quick_paths.hpp"
#include "lifecycle/diversions/redirect.hpp"

namespace numatype::detail {
namespace {

template <class Visit>
void for_each_variable_word(const elf_object& library, Visit visit) {
  for (const Elf64_Phdr& segment : library.segments()) {
    if (segment.p_type != PT_LOAD || (segment.p_flags & PF_W) == 0) continue;
    const address_range data{library.base() + segment.p_vaddr, segment.p_memsz};
    constexpr std::size_t step = sizeof(std::uintptr_t);
    for (auto address = round_up(data.begin, step); address + step <= data.end(); address += step) {
      visit(*reinterpret_cast<std::uintptr_t*>(address));
    }
  }
}

/// One for each pointer, since each has its own original.
template <int Which>
class free_handler {
 public:
  static bool take_over(const elf_object& libtbb, std::uintptr_t allocators) {
    if (allocators == 0) return false;
    const auto ours = reinterpret_cast<std::uintptr_t>(&call);
    bool is_ours = false;
    for_each_variable_word(libtbb, [&](std::uintptr_t& word) {
      const std::atomic_ref pointer(word);
      if (pointer == allocators && (libtbb.protection_of(address_of(&word)) & PROT_WRITE) != 0) {
        real_.address = allocators;
        pointer = ours;
      }
      is_ours |= pointer == ours;
    });
    return is_ours;
  }

 private:
  static void call(void* block) {
    if (window_of(block) != ordinary_slot) return release_quickly(block);
    real_(block);
  }

  static inline constinit original<void(void*)> real_;
};

}  // namespace

bool take_over_free_handlers(const elf_object& libtbb) noexcept {
  bool is_done = false;
  elf_object::for_each([&](const elf_object& allocator) {
    is_done = is_done ||
              (free_handler<0>::take_over(libtbb, function_in(allocator, "scalable_free")) &&
               free_handler<1>::take_over(libtbb, function_in(allocator, "scalable_aligned_free")));
  });
  return is_done;
}

}  // namespace numatype::detail
