// The `numatype` command: its arguments, and which part they go to.

#include <algorithm>

#include <CLI/CLI.hpp>
#include <numatype/nodes.hpp>

#include "failure.hpp"
#include "info.hpp"
#include "profile/profile.hpp"
#include "run.hpp"
#include "tune.hpp"

namespace numatype::command {
namespace {

struct request {
  std::string subcommand;
  bool as_json = false;
  bool measures_latency = false;
  bool is_per_node = false;
  int rounds = 7;
  option_values values;
  profile_options profiling;
  words command;
};

/// Adds to the usage line what CLI11 never sees.
struct command_formatter : CLI::Formatter {
  std::string make_usage(const CLI::App* app, std::string) const override {
    return "Usage: numatype " + app->get_name() + " [OPTIONS] -- COMMAND [ARGUMENT...]\n";
  }
};

void add_info(CLI::App& app, request& asked) {
  CLI::App& info = *app.add_subcommand("info", "Show the nodes and the settings, with advice");
  info.add_flag("--json", asked.as_json, "Print JSON");
  info.add_flag("--latency", asked.measures_latency, "Also measure latency from node to node");
}

void add_run(CLI::App& app, request& asked) {
  CLI::App& run = *app.add_subcommand("run", "Run a program with other NUMA settings");
  run.formatter(std::make_shared<command_formatter>());
  for (const option& each : all_options) {
    const auto store = [&](const std::string& value) {
      check_value(each, value);
      asked.values[each.flag] = {value};
    };
    run.add_option_function<std::string>(each.flag, store, each.description)
        ->option_text(each.choices);
  }
  run.add_flag("--per-node", asked.is_per_node,
               "Start an instance on each node, with {node} in COMMAND replaced");
}

void add_tune(CLI::App& app, request& asked) {
  CLI::App& tune =
      *app.add_subcommand("tune", "Find the options of run that make a program fastest");
  tune.formatter(std::make_shared<command_formatter>());
  tune.add_option("--runs", asked.rounds, "How often to time each finalist (default 7)")
      ->option_text("N")
      ->check(CLI::Range(5, 1000));
  for (const option& each : all_options) {
    const auto store = [&](const std::string& list) {
      const words values = split(list, ",");
      if (values.empty()) check_value(each, list);
      for (const std::string& value : values)
        if (value != "default") check_value(each, value);
      asked.values[each.flag] = values;
    };
    tune.add_option_function<std::string>(each.flag, store,
                                          std::string("Try only these of default|") + each.choices)
        ->option_text("A,B,...");
  }
  tune.footer("COMMAND runs many times, with no input and its output discarded.");
}

void add_profile(CLI::App& app, request& asked) {
  CLI::App& profile =
      *app.add_subcommand("profile", "Show where a program's memory is, and what that costs");
  profile.formatter(std::make_shared<command_formatter>());
  profile.add_option("--nodes", asked.profiling.nodes, "Model a machine with this many nodes")
      ->option_text("N")
      ->check(CLI::Range(1, detail::logical_node_limit));
  profile.add_option("--json", asked.profiling.json_file, "Also write all results as JSON")
      ->option_text("FILE");
  profile
      .add_option("--folded", asked.profiling.folded_file, "Also write stacks for a flame graph")
      ->option_text("FILE");
  profile.footer("The report goes to standard error. Traffic needs a PROFILE build.");
}

void check_shape(const CLI::App& app, const request& asked) {
  const words extras = app.remaining(true);
  const std::string& name = asked.subcommand;
  if (name.empty())
    throw failure(bad_arguments,
                  (extras.empty() ? "no subcommand" : "'" + extras[0] + "' is no subcommand") +
                      ": choose info, run, tune or profile");
  if (!extras.empty() && (extras[0].starts_with('-') || name == "info"))
    throw failure(bad_arguments,
                  name + " does not take '" + extras[0] + "': see numatype " + name + " --help");
  if (name == "info" && !asked.command.empty())
    throw failure(bad_arguments, "info takes no command");
  if (name != "info" && (!extras.empty() || asked.command.empty()))
    throw failure(bad_arguments,
                  "give the command after two dashes: numatype " + name + " [OPTIONS] -- COMMAND");
}

/// Nothing if the arguments only asked for help or the version, which has been printed.
std::optional<request> parse(int count, char** arguments) {
  request asked;
  CLI::App app("Shows a machine's NUMA layout, and tunes programs without recompiling them.",
               "numatype");
  app.set_version_flag("--version", "numatype " NUMATYPE_VERSION);
  app.allow_extras()->require_subcommand(0, 1);
  add_info(app, asked);
  add_run(app, asked);
  add_tune(app, asked);
  add_profile(app, asked);

  // CLI11 gives some words a meaning even after "--", so it never sees those.
  char** const end = arguments + count;
  char** const dashes = std::find(arguments, end, std::string_view("--"));
  if (dashes != end) asked.command.assign(dashes + 1, end);
  try {
    app.parse(static_cast<int>(dashes - arguments), arguments);
  } catch (const CLI::Success& finished) {
    app.exit(finished);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw failure(bad_arguments, error.what());
  }
  if (!app.get_subcommands().empty()) asked.subcommand = app.get_subcommands().front()->get_name();
  check_shape(app, asked);
  return asked;
}

void show_info(const request& asked) {
  info facts{read_machine(), read_logical_map(), {}};
  if (asked.measures_latency) facts.latencies = measure_latencies(facts.host);
  std::fputs((asked.as_json ? as_json(facts) : as_text(facts)).c_str(), stdout);
}

int run_command(const request& asked) {
  run_options options;
  for (const option& each : all_options)
    if (asked.values.contains(each.flag)) options.*each.value = asked.values.at(each.flag).front();
  if (asked.is_per_node) return run_per_node(asked.command, options);
  run(asked.command, options);
}

int carry_out(const request& asked) {
  if (asked.subcommand == "run") return run_command(asked);
  if (asked.subcommand == "profile") return profile(asked.command, asked.profiling);
  if (asked.subcommand == "tune")
    tune(asked.command, asked.values, asked.rounds);
  else
    show_info(asked);
  if (std::fflush(stdout) != 0) throw system_failure("cannot write the output");
  return 0;
}

}  // namespace
}  // namespace numatype::command

int main(int count, char** arguments) {
  using namespace numatype::command;
  try {
    const std::optional<request> asked = parse(count, arguments);
    return asked ? carry_out(*asked) : 0;
  } catch (const failure& failed) {
    say(failed.what());
    return failed.status;
  } catch (const std::exception& error) {
    say(error.what());
    return cannot_set_up;
  }
}
