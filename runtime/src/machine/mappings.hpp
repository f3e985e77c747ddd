// The kernel's calls for the address space. Those that return `int` give 0, or an errno value.
// None of them allocates or is a cancellation point.
#pragma once

#include <cstddef>
#include <optional>

#include "base/address_range.hpp"

namespace numatype::detail {

/// 4, 16 or 64 KiB.
std::size_t page_size() noexcept;

/// What one page of the page table maps: 2, 32 or 512 MiB.
std::size_t huge_page_size() noexcept;

/// The whole pages inside a range.
address_range whole_pages(address_range range) noexcept;

/// Inaccessible addresses, wherever there is room. Empty if there is none.
address_range reserve_addresses(std::size_t size) noexcept;

/// The same at these very addresses. EEXIST if any is in use; otherwise none of them is.
int claim_addresses(address_range range) noexcept;

int release_addresses(address_range range) noexcept;
int make_writable(address_range range) noexcept;

/// Makes a mapping longer where it is.
int extend_mapping(address_range range, std::size_t size) noexcept;

/// Moves a mapping's pages without touching them, over whatever is at `to`.
int move_mapping(address_range from, address_range to) noexcept;

/// Gives whole pages back to the system. They then read as zeros.
int discard_pages(address_range range) noexcept;

enum class page_kind { small, huge };

void prefer_pages(address_range range, page_kind kind) noexcept;

/// Whether all of these whole pages are mapped, be they accessible or not.
bool is_mapped(address_range range) noexcept;

/// Sets bit 0 of one flag for each page of the range that is in memory.
int find_resident_pages(address_range range, unsigned char* flags) noexcept;

/// The pointer at `address`, as the kernel reads it for us. Nothing if it cannot, or will not.
std::optional<const void*> read_pointer(const void* address) noexcept;

}  // namespace numatype::detail
