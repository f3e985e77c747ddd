#include "launch.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "allocators.hpp"
#include "binding.hpp"
#include "failure.hpp"
#include "linkage.hpp"
#include "process.hpp"

namespace numatype::command {
namespace {

bool is_memory_limited() {
  constexpr rlim_t ample_addresses = rlim_t{4} << 30;
  constexpr int strict_overcommit = 2;
  rlimit data{}, addresses{};
  getrlimit(RLIMIT_DATA, &data);
  getrlimit(RLIMIT_AS, &addresses);
  int overcommit = 0;
  std::ifstream("/proc/sys/vm/overcommit_memory") >> overcommit;
  return data.rlim_cur != RLIM_INFINITY || addresses.rlim_cur < ample_addresses ||
         overcommit == strict_overcommit;
}

inheritance read_inheritance() {
  inheritance inherited{current_policy(), {}, is_memory_limited()};
  for (char** entry = environ; *entry != nullptr; ++entry)
    if (const char* equals = std::strchr(*entry, '='))
      inherited.environment.emplace(std::string(*entry, equals - *entry), equals + 1);
  return inherited;
}

/// Beside the command in a build folder, and at a fixed distance from it once installed.
std::string find_pinning_library() {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  const auto installed =
      (folder / NUMATYPE_PINNING_FOLDER / NUMATYPE_PINNING_FILE).lexically_normal();
  for (const auto& path : {folder / NUMATYPE_PINNING_FILE, installed})
    if (std::filesystem::exists(path)) return path;
  throw failure(cannot_set_up, "--affinity needs " + installed.string() + ", which is missing");
}

std::string find_allocator(const allocator& wanted) {
  if (const auto library = find_library(wanted)) return *library;
  throw failure(cannot_set_up, "--allocator " + wanted.name + ": " + wanted.libraries.back() +
                                   " is not installed; it is in the Debian package " +
                                   wanted.package);
}

words libraries_for(const run_options& options) {
  words libraries;
  // In this order an allocator's own background threads take no CPU from the program's.
  if (!options.affinity.empty()) libraries.push_back(find_pinning_library());
  if (const allocator& wanted = allocator_named(options.allocator); !wanted.libraries.empty())
    libraries.push_back(find_allocator(wanted));
  return libraries;
}

/// LD_PRELOAD cannot hold a path with a space in it, but LD_LIBRARY_PATH can.
std::string preload_entry(const std::filesystem::path& library, std::string& search_path) {
  if (library.string().find(':') != std::string::npos)
    throw failure(cannot_set_up, "cannot preload " + library.string() + ": its path has a colon");
  if (library.string().find(' ') == std::string::npos) return library;
  search_path = library.parent_path().string() + (search_path.empty() ? "" : ":") + search_path;
  return library.filename();
}

void plan_preloading(launch& prepared, const run_options& options, variables inherited) {
  const words libraries = libraries_for(options);
  const std::string obstacle = libraries.empty() ? "" : why_preloading_fails(prepared.program);
  if (!obstacle.empty())
    prepared.changes.shortfalls.push_back(prepared.program + " " + obstacle +
                                          ", so --affinity and --allocator have no effect on it");

  const words entries_before = split(inherited["LD_PRELOAD"], ": ");
  words entries = entries_before;
  if (!options.allocator.empty()) std::erase_if(entries, is_allocator_library);
  std::string search_path = inherited["LD_LIBRARY_PATH"];
  for (const std::string& library : libraries)
    entries.push_back(preload_entry(library, search_path));

  variables& environment = prepared.changes.environment;
  if (entries != entries_before) environment["LD_PRELOAD"] = join(entries, ":");
  if (search_path != inherited["LD_LIBRARY_PATH"]) environment["LD_LIBRARY_PATH"] = search_path;
}

}  // namespace

launch prepare_launch(const words& command, const run_options& options, const machine& host,
                      std::optional<int> node) {
  const inheritance inherited = read_inheritance();
  plan changes = make_plan(options, host, inherited, node);
  launch prepared{find_program(command.front()), command, std::move(changes)};
  plan_preloading(prepared, options, inherited.environment);
  if (!options.policy.empty() && !may_use_numatype(command))
    prepared.changes.shortfalls.push_back(
        prepared.program + " is not linked with numatype, so --policy has no effect on it");
  return prepared;
}

void start(const launch& prepared) {
  const plan& changes = prepared.changes;
  if (!changes.cpus.empty()) set_affinity(changes.cpus);
  if (changes.policy) set_policy(*changes.policy);
  if (changes.allow_huge_pages &&
      prctl(PR_SET_THP_DISABLE, *changes.allow_huge_pages ? 0UL : 1UL, 0UL, 0UL, 0UL) != 0)
    throw system_failure("cannot switch huge pages for this process");
  for (const auto& [name, value] : changes.environment) setenv(name.c_str(), value.c_str(), 1);
  execute(prepared.program, prepared.arguments);
}

}  // namespace numatype::command
