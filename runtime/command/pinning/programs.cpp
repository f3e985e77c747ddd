// The calls that start a program. Each is needed, because the C library's own calls from one to
// another bypass this library.

#include <alloca.h>
#include <spawn.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>

#include "pins.hpp"

namespace {

template <class Function, class... Arguments>
auto unpinned(Function* function, Arguments... arguments) {
  const numatype::pinning::lifted_pin lifted;
  return function(arguments...);
}

/// Calls `execute` with the arguments up to the null pointer, and leaves `rest` after that.
template <class Execute>
int with_array(const char* first, std::va_list& rest, Execute execute) {
  std::va_list counted;
  va_copy(counted, rest);
  std::size_t count = 1;
  for (const char* each = first; each != nullptr; each = va_arg(counted, char*)) ++count;
  va_end(counted);

  // The caller may be the child of vfork, or a signal handler.
  auto** arguments = static_cast<char**>(alloca(count * sizeof(char*)));
  arguments[0] = const_cast<char*>(first);
  for (std::size_t i = 1; i < count; ++i) arguments[i] = va_arg(rest, char*);
  const int result = execute(arguments);
  va_end(rest);
  return result;
}

}  // namespace

INTERPOSER int execve(const char* path, char* const arguments[], char* const variables[]) noexcept {
  return unpinned(NEXT(execve), path, arguments, variables);
}

INTERPOSER int execvpe(const char* name, char* const arguments[],
                       char* const variables[]) noexcept {
  return unpinned(NEXT(execvpe), name, arguments, variables);
}

INTERPOSER int execv(const char* path, char* const arguments[]) noexcept {
  return unpinned(NEXT(execv), path, arguments);
}

INTERPOSER int execvp(const char* name, char* const arguments[]) noexcept {
  return unpinned(NEXT(execvp), name, arguments);
}

INTERPOSER int fexecve(int file, char* const arguments[], char* const variables[]) noexcept {
  return unpinned(NEXT(fexecve), file, arguments, variables);
}

#if __GLIBC_PREREQ(2, 34)
INTERPOSER int execveat(int folder, const char* path, char* const arguments[],
                        char* const variables[], int flags) noexcept {
  return unpinned(NEXT(execveat), folder, path, arguments, variables, flags);
}
#endif

INTERPOSER int execl(const char* path, const char* first, ...) noexcept {
  std::va_list rest;
  va_start(rest, first);
  return with_array(first, rest, [&](char** arguments) { return execv(path, arguments); });
}

INTERPOSER int execlp(const char* name, const char* first, ...) noexcept {
  std::va_list rest;
  va_start(rest, first);
  return with_array(first, rest, [&](char** arguments) { return execvp(name, arguments); });
}

INTERPOSER int execle(const char* path, const char* first, ...) noexcept {
  std::va_list rest;
  va_start(rest, first);
  return with_array(
      first, rest, [&](char** arguments) { return execve(path, arguments, va_arg(rest, char**)); });
}

INTERPOSER int posix_spawn(pid_t* child, const char* path,
                           const posix_spawn_file_actions_t* actions,
                           const posix_spawnattr_t* attributes, char* const arguments[],
                           char* const variables[]) {
  return unpinned(NEXT(posix_spawn), child, path, actions, attributes, arguments, variables);
}

INTERPOSER int posix_spawnp(pid_t* child, const char* name,
                            const posix_spawn_file_actions_t* actions,
                            const posix_spawnattr_t* attributes, char* const arguments[],
                            char* const variables[]) {
  return unpinned(NEXT(posix_spawnp), child, name, actions, attributes, arguments, variables);
}

INTERPOSER int system(const char* line) { return unpinned(NEXT(system), line); }

INTERPOSER std::FILE* popen(const char* line, const char* mode) {
  return unpinned(NEXT(popen), line, mode);
}
