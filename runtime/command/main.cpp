// The `numatype` command: its arguments, and which part they go to.

#include <algorithm>

#include <CLI/CLI.hpp>
#include <numatype/nodes.hpp>

#include "failure.hpp"
#include "info.hpp"
#include "profile/profile.hpp"
#include "run.hpp"
#include "tune/tune.hpp"

namespace numatype::command {
namespace {

struct request {
  std::string subcommand;
  bool as_json = false;
  bool measures_latency = false;
  bool is_per_node = false;
  run_options options;
  tune_options tuning;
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
      asked.options.*each.value = value;
    };
    run.add_option_function<std::string>(each.flag, store, each.description)
        ->option_text(each.choices);
  }
  run.add_flag("--per-node", asked.is_per_node, "Start an instance on each node");
  run.footer(
      "With --per-node, {node}, {index}, {cpus}, {cpu_count} and {memory_mib} in COMMAND are\n"
      "filled in, and so is arithmetic such as {8080+index}.");
}

void add_steps(CLI::App& tune, procedure& steps) {
  const auto add_line = [&](const char* flag, std::string& line, const char* description) {
    const auto store = [flag, &line](const std::string& given) {
      if (given.empty()) throw failure(bad_arguments, std::string(flag) + ": the line is empty");
      line = given;
    };
    return tune.add_option_function<std::string>(flag, store, description)->option_text("LINE");
  };
  CLI::Option* client = add_line("--client", steps.client, "Time this, with COMMAND as its server");
  CLI::Option* ready = add_line("--ready", steps.ready, "Succeeds once the server answers");
  client->needs(ready);
  ready->needs(client);
  add_line("--stop", steps.stop, "Stops the server (default: SIGTERM)")->needs(client);
  add_line("--setup", steps.setup, "Run before each run, untimed");
  add_line("--cleanup", steps.cleanup, "Run after each run, even one that failed");

  const auto store_timeout = [&steps](double seconds) {
    if (!(seconds > 0 && seconds < 1e9))
      throw failure(bad_arguments, "--timeout: give a number of seconds that is above 0");
    steps.timeout.emplace(seconds);
  };
  tune.add_option_function<double>("--timeout", store_timeout, "The longest that a step may take")
      ->option_text("SECONDS");
}

void add_tune(CLI::App& app, request& asked) {
  CLI::App& tune =
      *app.add_subcommand("tune", "Find the options of run that make a program fastest");
  tune.formatter(std::make_shared<command_formatter>());
  tune.add_option("--runs", asked.tuning.rounds, "How often to time each finalist (default 7)")
      ->option_text("N")
      ->check(CLI::Range(5, 1000));
  for (const option& each : all_options) {
    const auto store = [&](const std::string& list) {
      const words values = split(list, ",");
      if (values.empty()) check_value(each, list);
      for (const std::string& value : values)
        if (value != "default") check_value(each, value);
      asked.tuning.values[each.flag] = values;
    };
    tune.add_option_function<std::string>(each.flag, store,
                                          std::string("Try only these of default|") + each.choices)
        ->option_text("A,B,...");
  }
  add_steps(tune, asked.tuning.steps);
  tune.add_option("--json", asked.tuning.json_file, "Save every run, and the ranking")
      ->option_text("FILE");
  tune.add_option("--csv", asked.tuning.csv_file, "Save every run")->option_text("FILE");
  tune.footer(
      "COMMAND runs many times, with no input and its output discarded. A LINE is for /bin/sh.");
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

int carry_out(const request& asked) {
  if (asked.is_per_node) return run_per_node(asked.command, asked.options);
  if (asked.subcommand == "run") run(asked.command, asked.options);
  if (asked.subcommand == "profile") return profile(asked.command, asked.profiling);
  int status = 0;
  if (asked.subcommand == "tune")
    status = tune(asked.command, asked.tuning);
  else
    show_info(asked);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw failure(cannot_set_up, "cannot write the output");
  return status;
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
