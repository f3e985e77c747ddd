#include "profile/symbols.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <optional>

#include "failure.hpp"
#include "process.hpp"

namespace numatype::command {
namespace {

std::optional<std::string> find_symboliser() {
  for (const char* name : {"llvm-symbolizer-" NUMATYPE_CLANG_MAJOR, "llvm-symbolizer"}) {
    try {
      return find_program(name);
    } catch (const failure&) {
      continue;
    }
  }
  say("stacks have no names: llvm-symbolizer is not on the PATH. It is in the Debian package "
      "llvm-" NUMATYPE_CLANG_MAJOR);
  return std::nullopt;
}

/// The addresses go in as arguments, so that no path is ever parsed as text.
nlohmann::json ask(const std::string& symboliser, const std::string& module, const words& offsets) {
  words arguments{symboliser, "--output-style=JSON", "--no-debuginfod", "--obj=" + module};
  arguments.insert(arguments.end(), offsets.begin(), offsets.end());
  const captured_output answer;
  wait_for(start_child([&] {
    answer.capture(STDOUT_FILENO);
    discard(STDERR_FILENO);
    execute(symboliser, arguments);
  }));
  return nlohmann::json::parse(answer.text(INT_MAX), nullptr, /*allow_exceptions=*/false);
}

void read_frames(const nlohmann::json& answer, const code_address& address, stack& frames) {
  if (answer.contains("Data")) frames.front().function = answer["Data"].value("Name", "");
  if (!answer.contains("Symbol") || answer["Symbol"].empty()) return;
  frames.clear();
  for (const nlohmann::json& each : answer["Symbol"]) {
    const int line = each.value("Line", 0);
    const std::filesystem::path file = line != 0 ? each.value("FileName", "") : "";
    frames.push_back({each.value("FunctionName", ""), file.lexically_normal(), line, address});
  }
}

}  // namespace

std::map<code_address, stack> symbolise(const std::set<code_address>& addresses) {
  std::map<code_address, stack> frames;
  std::map<std::string, std::vector<code_address>> by_module;
  for (const code_address& each : addresses) {
    frames[each] = {{.function = {}, .file = {}, .address = each}};
    by_module[each.module].push_back(each);
  }
  const std::optional<std::string> symboliser =
      addresses.empty() ? std::nullopt : find_symboliser();
  if (!symboliser) return frames;

  for (const auto& [module, asked] : by_module) {
    words offsets;
    for (const code_address& each : asked)
      offsets.push_back((each.is_variable ? "DATA " : "") + std::to_string(each.offset));
    const nlohmann::json answers = ask(*symboliser, module, offsets);
    for (std::size_t i = 0; answers.is_array() && i < std::min(answers.size(), asked.size()); ++i)
      read_frames(answers[i], asked[i], frames[asked[i]]);
  }
  return frames;
}

}  // namespace numatype::command
