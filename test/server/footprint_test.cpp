// What linking numatype, and placing a little, adds to a process.
#include <algorithm>
#include <catch2/catch.hpp>
#include <numatype/make_on.hpp>

#include "alone.hpp"

namespace {

/// The least of several runs, since the layout of each differs.
std::size_t bytes_of(const std::string& program, const std::string& field) {
  const std::string command = "'" + program + "' " + field;
  std::size_t least = SIZE_MAX;
  for (int run = 0; run < 5; ++run) {
    // NOLINTNEXTLINE(bugprone-command-processor): the command is the build's own.
    std::FILE* output = popen(command.c_str(), "r");
    char line[32] = {};
    REQUIRE(std::fgets(line, sizeof line, output) != nullptr);
    REQUIRE(pclose(output) == 0);
    least = std::min<std::size_t>(least, std::stoul(line) * kibibyte);
  }
  return least;
}

std::size_t added_by_linking(const std::string& field) {
  return growth(bytes_of(IDLE_PLAIN, field), bytes_of(IDLE_LINKED, field));
}

}  // namespace

TEST_CASE("a program that places nothing has under 64 MiB more virtual size", "[footprint]") {
  CHECK(added_by_linking("VmSize:") / mebibyte < 64);
}

TEST_CASE("a program that places nothing has under 1 MiB more resident", "[footprint]") {
  // Larger pages round up each library's data.
  const std::size_t rounding = 16 * (kernel::page_size - 4 * kibibyte);
  CHECK(added_by_linking("VmRSS:") < mebibyte + rounding);
}

TEST_CASE("one small object adds under 64 MiB of virtual size", "[footprint]") {
  const int k = GENERATE(as<int>(), 0, 31, numatype::interleaved);
  CAPTURE(k);
  check_alone([&] {
    const std::size_t before = virtual_bytes();
    const auto object = numatype::make_on<int>(k);
    require_on(k, object.get());
    require_under(growth(before, virtual_bytes()), 64 * mebibyte, "virtual size added");
  });
}
