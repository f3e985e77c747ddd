#include "machine/mappings.hpp"

#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>

namespace numatype::detail {
namespace {

constexpr int anonymous = MAP_PRIVATE | MAP_ANONYMOUS;

/// MAP_FIXED_NOREPLACE, which older C libraries do not name. Older kernels take it for a hint.
constexpr int only_if_unused = 0x100000;

int error_of(int result) { return result < 0 ? errno : 0; }
int error_of(void* result) { return result == MAP_FAILED ? errno : 0; }

}  // namespace

std::size_t page_size() noexcept { return getpagesize(); }

std::size_t huge_page_size() noexcept { return page_size() / sizeof(void*) * page_size(); }

address_range whole_pages(address_range range) noexcept {
  const std::uintptr_t begin = round_up(range.begin, page_size());
  const std::uintptr_t end = range.end() & ~(page_size() - 1);
  return {begin, end > begin ? end - begin : 0};
}

address_range reserve_addresses(std::size_t size) noexcept {
  void* begin = mmap(nullptr, size, PROT_NONE, anonymous, -1, 0);
  if (begin == MAP_FAILED) return {};
  return {reinterpret_cast<std::uintptr_t>(begin), size};
}

int claim_addresses(address_range range) noexcept {
  void* begin = mmap(range.pointer(), range.size, PROT_NONE, anonymous | only_if_unused, -1, 0);
  if (begin == range.pointer() || begin == MAP_FAILED) return error_of(begin);
  munmap(begin, range.size);
  return EEXIST;
}

int release_addresses(address_range range) noexcept {
  return error_of(munmap(range.pointer(), range.size));
}

int make_writable(address_range range) noexcept {
  return error_of(mprotect(range.pointer(), range.size, PROT_READ | PROT_WRITE));
}

int extend_mapping(address_range range, std::size_t size) noexcept {
  return error_of(mremap(range.pointer(), range.size, size, 0));
}

int move_mapping(address_range from, address_range to) noexcept {
  constexpr int flags = MREMAP_MAYMOVE | MREMAP_FIXED;
  return error_of(mremap(from.pointer(), from.size, to.size, flags, to.pointer()));
}

int discard_pages(address_range range) noexcept {
  return error_of(madvise(range.pointer(), range.size, MADV_DONTNEED));
}

void prefer_pages(address_range range, page_kind kind) noexcept {
  madvise(range.pointer(), range.size, kind == page_kind::huge ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
}

bool is_mapped(address_range range) noexcept {
  // This does nothing else. The C library's msync is a cancellation point.
  return syscall(SYS_msync, range.begin, range.size, MS_ASYNC) == 0 || errno != ENOMEM;
}

int find_resident_pages(address_range range, unsigned char* flags) noexcept {
  return error_of(mincore(range.pointer(), range.size, flags));
}

std::optional<const void*> read_pointer(const void* address) noexcept {
  const void* pointer = nullptr;
  const iovec to{static_cast<void*>(&pointer), sizeof pointer};
  const iovec from{const_cast<void*>(address), sizeof pointer};
  // The process's own id would fail once its first thread has exited.
  if (process_vm_readv(gettid(), &to, 1, &from, 1, 0) != sizeof pointer) return std::nullopt;
  return pointer;
}

}  // namespace numatype::detail
