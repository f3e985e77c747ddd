// What a user could change about the machine, with the commands that do it.
#pragma once

#include <string>
#include <vector>

#include "machine.hpp"

namespace numatype::command {

inline constexpr char enable_autonuma_command[] = "sudo sysctl kernel.numa_balancing=1";
inline constexpr char permit_binding_advice[] = "A container needs the SYS_NICE capability.";

std::string huge_pages_command(const std::string& mode);

struct advice {
  std::string text;
  std::string command;
};

std::vector<advice> advise(const machine& host);

}  // namespace numatype::command
