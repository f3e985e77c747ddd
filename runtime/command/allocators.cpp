#include "allocators.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "process.hpp"

namespace numatype::command {
namespace {

/// Asks the loader, as ldd does. Some allocators cannot be opened with dlopen.
std::optional<std::string> ask_loader(const std::string& library) {
  const captured_output listing;
  wait_for(start_child([&] {
    listing.capture(STDOUT_FILENO);
    discard(STDERR_FILENO);
    setenv("LD_TRACE_LOADED_OBJECTS", "1", 1);
    setenv("LD_PRELOAD", library.c_str(), 1);
    execute("/proc/self/exe", {"numatype", "--version"});
  }));

  // A line reads "\tlibx.so.2 => /lib/libx.so.2 (0x7f0000000000)".
  const std::string start = "\t" + library + " => ";
  for (const std::string& line : split(listing.text(), "\n"))
    if (const std::size_t end = line.rfind(" (0x"); line.starts_with(start) && end != line.npos)
      return line.substr(start.size(), end - start.size());
  return std::nullopt;
}

/// mimalloc can be built not to replace malloc, and then preloading it does nothing.
bool lacks_malloc(const std::string& path) {
  constexpr int lacking = 3;
  return lacking == wait_for(start_child([&] {
           discard(STDERR_FILENO);
           void* const library = dlopen(path.c_str(), RTLD_LAZY);
           Dl_info found{};
           const bool known = library != nullptr && dladdr(dlsym(library, "malloc"), &found) != 0;
           _exit(known && path != found.dli_fname ? lacking : 0);
         }));
}

std::optional<std::string> find_replacement(const std::string& library) {
  std::optional<std::string> path = ask_loader(library);
  if (path && lacks_malloc(*path)) path.reset();
  return path;
}

}  // namespace

const std::vector<allocator>& all_allocators() {
  // glibc asks for huge pages in a thread's arena only as it makes one, and only for the padding,
  // so that must span the whole 64 MiB. Setting it freezes the size from which a block is mapped
  // by itself, which is therefore put where it would have risen to.
  constexpr char whole_arenas[] =
      "glibc.malloc.top_pad=67108864:glibc.malloc.mmap_threshold=33554432";
  // mimalloc asks only for memory that it commits at once, which a thread's first is not.
  // tbbmalloc and tcmalloc never call madvise(MADV_HUGEPAGE).
  static const std::vector<allocator> allocators{
      {"system", {}, "", {{"GLIBC_TUNABLES", "glibc.malloc.hugetlb=1", ":", whole_arenas}}},
      {"mimalloc",
       {"libmimalloc.so.3", "libmimalloc.so.2"},
       "libmimalloc-dev",
       {{"MIMALLOC_LARGE_OS_PAGES", "1", ""},
        {"MIMALLOC_ALLOW_LARGE_OS_PAGES", "1", ""},
        {"MIMALLOC_EAGER_COMMIT_DELAY", "0", ""}}},
      {"jemalloc", {"libjemalloc.so.2"}, "libjemalloc2", {{"MALLOC_CONF", "thp:always", ","}}},
      {"tbbmalloc", {"libtbbmalloc_proxy.so.2"}, "libtbbmalloc2", {}},
      {"tcmalloc", {"libtcmalloc_minimal.so.4", "libtcmalloc.so.4"}, "libtcmalloc-minimal4", {}},
  };
  return allocators;
}

const allocator& allocator_named(std::string_view name) {
  const auto& allocators = all_allocators();
  const auto found = std::ranges::find(allocators, name, &allocator::name);
  return found != allocators.end() ? *found : allocators.front();
}

std::optional<std::string> find_library(const allocator& wanted) {
  static std::map<std::string, std::optional<std::string>> answers;
  for (const std::string& library : wanted.libraries) {
    const auto [answer, is_new] = answers.try_emplace(library);
    if (is_new) answer->second = find_replacement(library);
    if (answer->second) return answer->second;
  }
  return std::nullopt;
}

bool is_allocator_library(std::string_view path) {
  const std::string_view file = path.substr(path.rfind('/') + 1);
  return std::ranges::any_of(all_allocators(), [&](const allocator& each) {
    return !each.libraries.empty() && file.starts_with("lib" + each.name);
  });
}

}  // namespace numatype::command
