#include "harness/command_line.hpp"

#include <numa.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <numatype.hpp>
#include <sstream>
#include <type_traits>
#include <utility>

#include "harness/errors.hpp"

namespace bench {
namespace {

constexpr std::uint64_t most_nodes = 32;
constexpr std::uint64_t most_threads = 65'536;
constexpr std::uint64_t most_items = 1'000'000'000'000;

/// CLI11's own conversions would read "-1" as a huge number, and "010" as eight.
template <class Number>
CLI::Option* add_number(CLI::App& app, const std::string& flags, Number& value, Number least,
                        Number most, const std::string& help) {
  const auto read = [=, &value](const std::string& text) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc() && *end == '\0' && value >= least && value <= most) return;
    std::ostringstream message;
    message << flags << ": '" << text << "' is not a "
            << (std::is_integral_v<Number> ? "whole number" : "number") << " from " << least
            << " to " << most;
    throw usage_error(message.str());
  };
  auto* option = app.add_option_function<std::string>(flags, read, help)->type_name("N");
  return value == 0 ? option : option->default_str(CLI::detail::to_string(value));
}

void add_seconds(CLI::App& app, const std::string& flags, double& value, const std::string& help) {
  add_number(app, flags, value, 0.001, 604'800.0, help)->type_name("SECONDS");
}

}  // namespace

command_line::command_line(std::string name, const std::string& description)
    : name_(std::move(name)), app_(std::make_unique<CLI::App>(description, name_)) {
  app_->option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
  add_choice("--DS_name", name_, {name_}, "The workload");
  add_choice("--th_config", settings_.thread_config, {"numa", "regular", "reverse"},
             "Pin each thread to its logical node, not at all, or to the next node");
  add_choice("--DS_config", settings_.data_config, {"numa", "regular", "interleaved"},
             "Place each structure on its home node, leave it ordinary, or spread it");
  add_number<std::uint64_t>(*app_, "--nodes", settings_.nodes, 1, most_nodes,
                            "Logical nodes (default: the machine's, and at least 2)");
  add_number<std::uint64_t>(*app_, "-t,--threads,--num_threads", settings_.threads, 1, most_threads,
                            "Threads in all (default: one a CPU, and at least one a node)");
  add_number<std::uint64_t>(*app_, "--seed", settings_.seed, 0,
                            std::numeric_limits<std::uint64_t>::max(), "Seeds all random choices");
  add_seconds(*app_, "-D,--duration", settings_.duration, "Length of the timed part");
  add_seconds(*app_, "-i,--interval", settings_.interval, "Time between rows");
  add_text("--outfile", settings_.output_file,
           "Add the rows to this file instead of printing them");
  app_->add_flag("--locality", settings_.locality,
                 "Ask the kernel, for each row, how much of the data is on its home node");
}

command_line::~command_line() = default;

void command_line::add_count(const std::string& flags, std::uint64_t& value,
                             const std::string& help) {
  add_number<std::uint64_t>(*app_, flags, value, 1, most_items, help);
}

void command_line::add_text(const std::string& flags, std::string& value, const std::string& help) {
  app_->add_option(flags, value, help)->capture_default_str();
}

void command_line::add_choice(const std::string& flags, std::string& value,
                              const std::vector<std::string>& choices, const std::string& help) {
  app_->add_option(flags, value, help)->capture_default_str()->check(CLI::IsMember(choices));
}

void command_line::add_duration_alias(const std::string& flag) {
  add_seconds(*app_, flag, settings_.duration, "The same as --duration");
}

settings command_line::parse(int argc, char** argv) {
  try {
    app_->parse(argc, argv);
  } catch (const CLI::CallForHelp&) {
    std::cout << app_->help() << std::flush;
    std::exit(EXIT_SUCCESS);
  } catch (const CLI::ParseError& error) {
    throw usage_error(error.what());
  }
  if (settings_.nodes == 0) {
    settings_.nodes = std::clamp<std::uint64_t>(numatype::node_count(), 2, most_nodes);
  }
  if (settings_.threads == 0) {
    settings_.threads = std::max<std::uint64_t>(std::max(numa_num_task_cpus(), 1), settings_.nodes);
  }
  return settings_;
}

}  // namespace bench
