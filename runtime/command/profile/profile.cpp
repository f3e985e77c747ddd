#include "profile/profile.hpp"

#include <sys/wait.h>
#include <unistd.h>

#include "failure.hpp"
#include "linkage.hpp"
#include "output_files.hpp"
#include "process.hpp"
#include "profile/report.hpp"
#include "profile/session.hpp"
#include "profile/symbols.hpp"
#include "signals.hpp"

namespace numatype::command {
namespace {

constexpr char linking_advice[] =
    "Call numatype_enable on the executable, or link it with pkg-config --libs numatype.";

void check_before_running(const words& command, const profile_options& options) {
  const std::string program = find_program(command.front());
  if (access(program.c_str(), X_OK) != 0)
    throw failure(errno == ENOENT ? not_found : cannot_execute,
                  program + ": " + std::strerror(errno));
  check_output_files({"--json", options.json_file}, {"--folded", options.folded_file});
  if (!may_use_numatype(command))
    throw failure(cannot_set_up, program + " is not linked with numatype. " + linking_advice +
                                     " If it starts a program that is, run it through sh -c.");
}

void check_after_running(const detail::profiling::record& results, const std::string& program) {
  if (results.processes == 0)
    throw failure(cannot_set_up, "nothing was profiled: " + program +
                                     " ran no program that is linked with numatype. " +
                                     linking_advice);
  const bool is_off = results.reason_to_be_off.front() != '\0';
  if (is_off && results.processes == 1)
    throw failure(cannot_set_up,
                  std::string("nothing was profiled: ") + results.reason_to_be_off.data());
  if (is_off) say(std::string("a process was not profiled: ") + results.reason_to_be_off.data());
  if (results.failed_scans > 0)
    say(std::to_string(results.failed_scans) +
        " scans failed, for want of memory or of a process. Strays may be missing.");
}

void present(const detail::profiling::record& results, const profile_options& options) {
  const report found = make_report(results, symbolise);
  std::fputs(as_text(found).c_str(), stderr);
  if (results.has_policy_off) say("NUMATYPE_POLICY is off, which places nothing");
  if (options.nodes != 0 && !found.traffic)
    say("--nodes models traffic, but no code of the program was built with PROFILE");
  if (options.json_file) write_file(*options.json_file, as_json(found));
  if (options.folded_file) write_file(*options.folded_file, as_folded_stacks(found));
}

}  // namespace

int profile(const words& command, const profile_options& options) {
  check_before_running(command, options);
  const session running(options.nodes);
  const int wait_status = running.run(command);
  // The files are written even if nobody reads the report.
  std::signal(SIGPIPE, SIG_IGN);
  try {
    check_after_running(running.results(), command.front());
    present(running.results(), options);
  } catch (const failure& failed) {
    if (wait_status == 0) throw;
    say(failed.what());
  }
  if (WIFSIGNALED(wait_status)) die_of(WTERMSIG(wait_status));
  return WEXITSTATUS(wait_status);
}

}  // namespace numatype::command
