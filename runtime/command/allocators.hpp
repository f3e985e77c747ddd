// The allocators that `--allocator` offers, and where they are installed.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace numatype::command {

/// An environment variable. One with a separator holds a list, in which the last entry wins.
struct allocator_setting {
  std::string variable;
  std::string value;
  std::string separator;
  std::string padding{};  // entries that cost addresses, and that the user's own may override
};

struct allocator {
  std::string name;
  std::vector<std::string> libraries;  // in order of preference; none for the C library's
  std::string package;
  /// What makes it ask for huge pages, where the kernel gives them only on request.
  std::vector<allocator_setting> huge_pages;
};

const std::vector<allocator>& all_allocators();

/// An empty name means "system".
const allocator& allocator_named(std::string_view name);

/// The path at which the dynamic loader finds a build of the allocator that replaces malloc.
std::optional<std::string> find_library(const allocator& wanted);

bool is_allocator_library(std::string_view path);

}  // namespace numatype::command
