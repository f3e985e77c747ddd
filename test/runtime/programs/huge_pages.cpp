// Writes a structure of as many KiB as its argument says, and prints whether its end got huge
// pages.
#include <array>
#include <cstdio>
#include <forward_list>
#include <sstream>

#include "../blocks.hpp"
#include "../kernel.hpp"

namespace {

bool has_huge_pages(std::uintptr_t address) {
  std::ifstream file("/proc/self/smaps");
  bool inside = false;
  for (std::string word; file >> word;) {
    std::uintptr_t begin = 0;
    std::uintptr_t end = 0;
    char dash = 0;
    if (std::istringstream(word) >> std::hex >> begin >> dash >> end && dash == '-') {
      inside = begin <= address && address < end;
    }
    if (inside && word == "AnonHugePages:") return file >> word && word != "0";
  }
  return false;
}

}  // namespace

int main(int /*argument_count*/, char** arguments) {
  const std::size_t kibibytes = std::stoul(arguments[1]);
  const numatype::scope on(1);
  const std::forward_list<std::array<char, 1000>> structure(kibibytes);
  const auto last = std::next(structure.begin(), kibibytes - 1);
  std::puts(has_huge_pages(reinterpret_cast<std::uintptr_t>(&*last)) ? "huge" : "small");
}
