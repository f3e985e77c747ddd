#include "linkage.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "failure.hpp"
#include "process.hpp"

namespace numatype::command {
namespace {

enum class verdict { unknown, script, linked, not_linked };

verdict examine(const std::string& program) {
  struct stat status{};
  if (stat(program.c_str(), &status) != 0 || !S_ISREG(status.st_mode) ||
      access(program.c_str(), X_OK) != 0)
    return verdict::unknown;
  const int file = open(program.c_str(), O_RDONLY | O_CLOEXEC);
  void* mapped = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
  close(file);
  if (mapped == MAP_FAILED) return verdict::unknown;

  const std::string_view bytes(static_cast<const char*>(mapped), status.st_size);
  verdict found = verdict::script;
  if (bytes.starts_with(ELFMAG))
    found = bytes.find("libnumatype.so") != bytes.npos ? verdict::linked : verdict::not_linked;
  munmap(mapped, status.st_size);
  return found;
}

/// These run programs that their arguments need not name.
bool is_interpreter(const std::string& word) {
  constexpr std::array names{"sh",   "bash", "dash", "zsh",  "ksh",   "fish",  "python",
                             "perl", "ruby", "node", "make", "ninja", "ctest", "cmake"};
  const std::string name = std::filesystem::path(word).filename();
  return std::ranges::count(names, name.substr(0, name.find_first_of("0123456789"))) > 0;
}

/// As `timeout 10 ./server` is given one.
bool names_likely_program(const std::string& word) {
  try {
    const verdict found = examine(find_program(word));
    return found == verdict::linked || found == verdict::script || is_interpreter(word);
  } catch (const failure&) {
    return false;
  }
}

}  // namespace

bool may_use_numatype(const words& command) {
  return examine(find_program(command.front())) != verdict::not_linked ||
         std::ranges::any_of(command, names_likely_program);
}

}  // namespace numatype::command
