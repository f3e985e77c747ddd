#include "profile/stack.hpp"

#include <algorithm>
#include <filesystem>
#include <initializer_list>
#include <sstream>
#include <string_view>

namespace numatype::command {
namespace {

std::string without_folders(const std::string& path) {
  return std::filesystem::path(path).filename();
}

bool starts_with_any(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [&](std::string_view each) { return text.starts_with(each); });
}

/// `void a::b<c>(d) const` is `a::b`.
std::string bare_name(std::string_view function) {
  constexpr std::string_view anonymous = "(anonymous namespace)::";
  std::string name;
  int depth = 0;
  for (; !function.empty(); function.remove_prefix(1)) {
    if (function.starts_with(anonymous)) function.remove_prefix(anonymous.size());
    if (depth == 0 && name.ends_with("operator"))
      return name + std::string(function.substr(0, function.find('(', 1)));
    const char next = function.front();
    depth += next == '<' || next == '(' || next == '[' ? 1 : 0;
    if (depth == 0 && next == ' ' &&
        (function.substr(1).starts_with(anonymous) ||
         !starts_with_any(function, {" const", " &", " ("})))
      name.clear();
    else if (depth == 0)
      name += next;
    depth -= depth > 0 && (next == '>' || next == ')' || next == ']') ? 1 : 0;
  }
  for (std::size_t at = 0; (at = name.find(" const")) != std::string::npos;) name.erase(at, 6);
  return name.substr(0, name.find(' '));
}

bool is_allocator_frame(const frame& one) {
  const std::string name = bare_name(one.function);
  return one.file.find("/interpose/") != std::string::npos ||
         starts_with_any(name, {"operator new", "numatype_", "numatype::detail::ordinary_new"}) ||
         name == "malloc" || name == "calloc" || name == "realloc" || name == "mmap" ||
         name == "mremap";
}

bool is_guard_frame(const frame& one) {
  return one.function.starts_with("numatype.") || one.function.find(".gate") != std::string::npos;
}

bool is_start_frame(const frame& one) {
  return one.function == "_start" || without_folders(one.address.module).starts_with("libc.so");
}

std::string place_of(const frame& one) {
  std::ostringstream text;
  text << without_folders(one.address.module) << "+0x" << std::hex << one.address.offset;
  return text.str();
}

std::string describe(const frame& one, const std::string& function, const std::string& file) {
  if (function.empty()) return place_of(one);
  if (one.address.module.empty()) return function;
  if (file.empty()) return function + " in " + place_of(one);
  return function + " at " + file + ":" + std::to_string(one.line);
}

}  // namespace

stack trimmed(stack frames) {
  std::erase_if(frames, is_guard_frame);
  frames.erase(frames.begin(), std::ranges::find_if_not(frames, is_allocator_frame));
  while (frames.size() > 1 && is_start_frame(frames.back())) frames.pop_back();
  return frames;
}

bool is_library_frame(const frame& one) {
  return starts_with_any(bare_name(one.function),
                         {"std::", "__gnu_cxx::", "numatype::", "numa::", "NumaAllocator::"}) ||
         one.file.find("/include/c++/") != std::string::npos ||
         starts_with_any(without_folders(one.address.module), {"libc.so", "libstdc++", "libc++"});
}

stack users_frames(const stack& frames) {
  stack own = frames;
  std::erase_if(own, is_library_frame);
  return own.empty() ? frames : own;
}

std::string describe(const frame& one) { return describe(one, one.function, one.file); }

std::string describe_briefly(const frame& one) {
  return describe(one, bare_name(one.function), without_folders(one.file));
}

}  // namespace numatype::command
