#include "harness/harness.hpp"

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <new>
#include <stdexcept>
#include <string>

#include "harness/csv_row.hpp"
#include "harness/errors.hpp"
#include "harness/onlooker.hpp"
#include "stopwatch.hpp"

namespace bench {
namespace {

constexpr int usage_status = 2;

/// When the next row is due. A query that outlasts several intervals gets one row.
double next_row_time(const settings& config, double elapsed) {
  return std::min((std::floor(elapsed / config.interval) + 1) * config.interval, config.duration);
}

/// Returns the time that has elapsed by then. It leaves out whatever happens between calls.
double run_until(double due, double elapsed, workload& subject, team& threads) {
  do {
    const stopwatch watch;
    subject.run(threads, due - elapsed);
    elapsed += watch.seconds();
  } while (elapsed < due);
  return elapsed;
}

/// Earlier results stay, even if their last line has lost its end in an editor.
std::ofstream open_to_add(const std::string& path) {
  std::ofstream file(path, std::ios::app);
  if (!file) throw usage_error("--outfile: cannot write '" + path + "': " + std::strerror(errno));
  if (std::filesystem::is_regular_file(path) && std::filesystem::file_size(path) > 0 &&
      std::ifstream(path).seekg(-1, std::ios::end).get() != '\n') {
    file << '\n';
  }
  return file;
}

void run_intervals(const std::string& name, const settings& config, workload& subject,
                   team& threads, std::ostream& output) {
  for (double elapsed = 0; elapsed < config.duration;) {
    const bool is_first = elapsed == 0;
    elapsed = run_until(next_row_time(config, elapsed), elapsed, subject, threads);

    csv_row row(name, config, subject.describe(), elapsed);
    row.add_operations(threads.operations());
    if (config.locality) {
      census blocks;
      subject.survey(blocks);
      row.add_locality(blocks, config.nodes);
    }
    output << (is_first ? row.header() + '\n' : "") + row.values() + '\n' << std::flush;
    if (!output) {
      const std::string& file = config.output_file;
      throw std::runtime_error("cannot write to " +
                               (file.empty() ? "standard output" : "'" + file + "'"));
    }
  }
}

}  // namespace

int run_program(command_line& flags, int argc, char** argv, const workload_maker& make) {
  const std::string name = flags.name();
  try {
    const settings config = flags.parse(argc, argv);
    std::ofstream file;
    if (!config.output_file.empty()) file = open_to_add(config.output_file);
    team threads(config);
    const onlooker main_thread;  // after the team, which would inherit its policy
    const auto subject = make(config, threads);
    if (config.thread_config == "reverse") threads.move_to_next_nodes();
    run_intervals(name, config, *subject, threads, file.is_open() ? file : std::cout);
    subject->check();
    return EXIT_SUCCESS;
  } catch (const usage_error& error) {
    std::cerr << name << ": " << error.what() << '\n';
    return usage_status;
  } catch (const std::bad_alloc&) {
    std::cerr << name << ": out of memory; ask for smaller structures\n";
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
  }
  return EXIT_FAILURE;
}

}  // namespace bench
