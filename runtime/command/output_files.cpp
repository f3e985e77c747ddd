#include "output_files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

#include "failure.hpp"

namespace numatype::command {
namespace {

void check_writable(const output_file& output) {
  if (!output.path) return;
  const std::string& path = *output.path;
  const bool existed = access(path.c_str(), F_OK) == 0;
  if (existed && std::filesystem::is_fifo(path)) return;
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (file < 0) throw system_failure(output.flag + ": cannot write '" + path + "'");
  close(file);
  if (!existed) unlink(path.c_str());
}

std::filesystem::path resolved(const std::string& path) {
  std::error_code failed;
  const auto found =
      std::filesystem::weakly_canonical(std::filesystem::absolute(path, failed), failed);
  return failed ? std::filesystem::path(path) : found;
}

}  // namespace

void check_output_files(const output_file& first, const output_file& second) {
  if (first.path && second.path && resolved(*first.path) == resolved(*second.path))
    throw failure(bad_arguments, first.flag + " and " + second.flag + " name the same file");
  check_writable(first);
  check_writable(second);
}

void write_file(const std::string& path, const std::string& text) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << text).flush()) throw system_failure("cannot write '" + path + "'");
}

}  // namespace numatype::command
