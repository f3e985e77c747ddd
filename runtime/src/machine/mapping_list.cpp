#include "machine/mapping_list.hpp"

#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <cstdlib>

namespace numatype::detail {
namespace {

class line_reader {
 public:
  explicit line_reader(const char* path)
      : file_(syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC)) {}

  ~line_reader() {
    if (file_ >= 0) syscall(SYS_close, file_);
  }

  line_reader(const line_reader&) = delete;
  line_reader& operator=(const line_reader&) = delete;

  /// The start of the next line, or null.
  const char* next() {
    for (std::size_t size = 0; position_ < filled_ || fill();) {
      const char character = buffer_[position_++];
      if (character == '\n') {
        line_[size] = '\0';
        return line_.data();
      }
      if (size + 1 < line_.size()) line_[size++] = character;
    }
    return nullptr;
  }

 private:
  bool fill() {
    position_ = 0;
    filled_ = file_ >= 0 ? syscall(SYS_read, file_, buffer_.data(), buffer_.size()) : 0;
    return filled_ > 0;
  }

  long file_;
  long position_ = 0;
  long filled_ = 0;
  std::array<char, 512> buffer_;
  std::array<char, 128> line_;
};

/// What two parts of one mapping have in common.
struct origin {
  std::array<char, 4> permissions{};
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::uintptr_t start_of_file = 0;

  bool operator==(const origin&) const = default;
};

struct listed_mapping {
  address_range range;
  origin from;
};

/// A line is like "7f00-7f40 rw-p 00001000 08:01 1234 /name".
listed_mapping parse_mapping(const char* line) {
  char* rest = nullptr;
  listed_mapping found;
  found.range.begin = std::strtoull(line, &rest, 16);
  found.range.size = std::strtoull(rest + 1, &rest, 16) - found.range.begin;
  for (char& each : found.from.permissions) each = *++rest;
  const std::uint64_t offset = std::strtoull(rest + 1, &rest, 16);
  found.from.device = std::strtoull(rest, &rest, 16) << 32;
  found.from.device |= std::strtoull(rest + 1, &rest, 16);
  found.from.inode = std::strtoull(rest, nullptr, 10);
  if (found.from.inode != 0) found.from.start_of_file = found.range.begin - offset;
  return found;
}

}  // namespace

std::size_t mapping_limit() noexcept {
  line_reader file("/proc/sys/vm/max_map_count");
  const char* line = file.next();
  return line != nullptr ? std::strtoull(line, nullptr, 10) : default_mapping_limit;
}

std::optional<bool> are_mapped_alike(address_range pages) noexcept {
  // That of /proc/self is empty once the first thread has exited.
  line_reader maps("/proc/thread-self/maps");
  std::optional<origin> first;
  while (const char* line = maps.next()) {
    const listed_mapping each = parse_mapping(line);
    if (each.range.end() <= pages.begin) continue;
    if (!first) first = each.from;
    if (each.from != *first) return false;
    if (each.range.end() >= pages.end()) return true;
  }
  return std::nullopt;
}

}  // namespace numatype::detail
