#include "block_sizes.hpp"

#include <dlfcn.h>
#include <gnu/libc-version.h>

#include <array>

#include "base/shared_state.hpp"
#include "heap/heaps.hpp"
#include "machine/mappings.hpp"

namespace numatype::detail::auditing {
namespace {

constexpr std::size_t block_alignment = 16;

const void* library_of(const void* function) {
  Dl_info found{};
  return dladdr(function, &found) != 0 ? found.dli_fbase : nullptr;
}

/// Any other allocator's `malloc_usable_size` may crash or abort on an address that is not its own.
bool uses_glibc() {
  const void* allocator = process.next.malloc != nullptr
                              ? reinterpret_cast<const void*>(process.next.malloc)
                              : dlsym(RTLD_DEFAULT, "malloc");
  return library_of(allocator) == library_of(reinterpret_cast<const void*>(&gnu_get_libc_version));
}

bool starts_large_block(const void* address) {
  const void* before = offset_by(address, -slice_size);
  return address_of(address) % slice_size == 0 &&
         (!is_reserved(before) || slice_of(before).used_for() <= slice::large_block);
}

}  // namespace

bool allocation::exceeds(std::size_t request, std::size_t alignment) const {
  const std::size_t rounding = request <= largest_cached_size ? request / 4 : request - 1;
  return size > request + rounding + slack + (alignment > block_alignment ? 2 * alignment : 0);
}

block_sizes::block_sizes(const address_space& memory, const fault_guard& guard)
    : memory_(memory), guard_(guard), uses_glibc_(uses_glibc()) {}

allocation block_sizes::at(const void* address) const {
  allocation found;
  if (window_of(address) != ordinary_slot)
    found = in_window(address);
  else if (uses_glibc_ && address_of(address) % block_alignment == 0)
    found = {in_glibc(address), true, 2 * block_alignment};
  found.may_start_here =
      found.may_start_here && found.size > 0 && memory_.is_readable(address, found.size);
  return found;
}

allocation block_sizes::in_window(const void* address) const {
  const slice& home = slice_of(address);
  const bool is_large = home.is_in_large_block();
  if (!is_large && !home.is_in_arena()) return {};
  // For a freed block, mimalloc reads a page's record that may be stale.
  std::size_t size = 0;
  guard_.survives([&] { size = size_in_window(address); });
  return {size, is_large ? starts_large_block(address) : address_of(address) % block_alignment == 0,
          block_alignment - 1};
}

/// Believes the chunk's header only if what it says of its surroundings is true.
std::size_t block_sizes::in_glibc(const void* address) const {
  constexpr std::size_t header_size = 16, previous_in_use = 1, is_mapped = 2, other_arena = 4;
  const void* chunk = offset_by(address, -header_size);
  const auto header = memory_.load<std::array<std::size_t, 2>>(chunk);
  if (!header) return 0;
  const auto [padding, size_and_flags] = *header;
  const std::size_t size = size_and_flags & ~(previous_in_use | is_mapped | other_arena);
  if (size < 2 * header_size || size % block_alignment != 0 || !memory_.is_readable(chunk, size))
    return 0;

  if ((size_and_flags & is_mapped) != 0) {
    const bool fills_pages = (address_of(chunk) - padding) % page_size() == 0 &&
                             (address_of(chunk) + size) % page_size() == 0;
    return fills_pages ? size - header_size : 0;
  }
  const std::size_t next =
      memory_.load<std::size_t>(offset_by(chunk, size + sizeof size)).value_or(0);
  const bool is_in_use =
      next > header_size && (next & ~other_arena) % block_alignment == previous_in_use;
  return is_in_use ? size - sizeof size : 0;
}

}  // namespace numatype::detail::auditing
