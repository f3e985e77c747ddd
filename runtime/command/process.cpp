#include "process.hpp"

#include <elf.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <fstream>

#include "failure.hpp"

namespace numatype::command {
namespace {

bool is_file(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

template <class Record>
bool read_at(std::ifstream& file, std::size_t offset, Record& record) {
  return file.seekg(offset).read(reinterpret_cast<char*>(&record), sizeof record).good();
}

bool is_statically_linked(const std::string& program) {
  std::ifstream file(program, std::ios::binary);
  ElfW(Ehdr) header{};
  ElfW(Phdr) segment{};
  if (!read_at(file, 0, header) || std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 ||
      header.e_phentsize != sizeof segment)
    return false;
  for (int i = 0; i < header.e_phnum; ++i)
    if (!read_at(file, header.e_phoff + i * sizeof segment, segment) || segment.p_type == PT_INTERP)
      return false;
  return true;
}

bool changes_identity(const std::string& program) {
  struct stat status{};
  return stat(program.c_str(), &status) == 0 &&
         (((status.st_mode & S_ISUID) != 0 && status.st_uid != getuid()) ||
          ((status.st_mode & S_ISGID) != 0 && status.st_gid != getgid()));
}

}  // namespace

std::string find_program(const std::string& name) {
  if (name.find('/') != std::string::npos) return name;
  const char* variable = std::getenv("PATH");
  const std::string search = variable != nullptr ? variable : "/bin:/usr/bin";

  std::string not_executable;
  for (std::size_t first = 0, last = 0; first <= search.size(); first = last + 1) {
    last = std::min(search.find(':', first), search.size());
    std::string path = (last > first ? search.substr(first, last - first) : ".") + "/" + name;
    if (!is_file(path)) continue;
    if (access(path.c_str(), X_OK) == 0) return path;
    not_executable = path;
  }
  if (not_executable.empty()) throw failure(not_found, name + ": command not found");
  return not_executable;
}

std::string why_preloading_fails(const std::string& program) {
  if (!is_file(program)) return {};
  if (is_statically_linked(program)) return "is statically linked";
  if (changes_identity(program)) return "is set-user-ID or set-group-ID";
  return {};
}

void execute(const std::string& program, const words& arguments) {
  std::vector<char*> pointers;
  for (const std::string& argument : arguments)
    pointers.push_back(const_cast<char*>(argument.c_str()));
  pointers.push_back(nullptr);
  execv(program.c_str(), pointers.data());
  const int error = errno;
  throw failure(error == ENOENT ? not_found : cannot_execute,
                program + ": " + std::strerror(error));
}

pid_t start_child(const std::function<void()>& body) {
  // Were SIGCHLD ignored, the kernel would throw the child's status away.
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) throw system_failure("cannot start a process");
  if (child > 0) return child;

  try {
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    if (getppid() == parent) body();
  } catch (const failure& failed) {
    say(failed.what());
    _exit(failed.status);
  } catch (const std::exception& error) {
    say(error.what());
  }
  _exit(cannot_set_up);
}

int shell_status(int wait_status) {
  return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

int wait_for(pid_t child) {
  int status = 0;
  if (TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
    throw system_failure("cannot wait for a process");
  return shell_status(status);
}

void discard(int descriptor) {
  const int null = open("/dev/null", O_RDWR);
  if (null < 0 || dup2(null, descriptor) < 0) throw system_failure("cannot use /dev/null");
  if (null != descriptor) close(null);
}

captured_output::captured_output() : file_(memfd_create("output", MFD_CLOEXEC)) {
  if (file_ < 0) throw system_failure("cannot make a file in memory");
}

captured_output::~captured_output() { close(file_); }

void captured_output::capture(int descriptor) const {
  if (dup2(file_, descriptor) < 0) throw system_failure("cannot redirect output");
}

std::string captured_output::text(off_t most) const {
  const off_t size = lseek(file_, 0, SEEK_END);
  std::string text(std::clamp<off_t>(size, 0, most), '\0');
  const ssize_t count = pread(file_, text.data(), text.size(), size - std::ssize(text));
  text.resize(std::max<ssize_t>(count, 0));
  return text;
}

}  // namespace numatype::command
