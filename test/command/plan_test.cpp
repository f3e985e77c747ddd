// What `numatype run` would do on kernels, and under inherited settings, that the guest lacks.

#include "plan.hpp"

#include <linux/mempolicy.h>

#include <catch2/catch.hpp>

#include "machines.hpp"

using namespace numatype::command;
using Catch::Contains;

namespace {

const inheritance nothing{{MPOL_DEFAULT, {}}, {}};

run_options with(std::string run_options::* option, const char* value) {
  run_options options;
  options.*option = value;
  return options;
}

}  // namespace

TEST_CASE("no options change nothing") {
  const plan made = make_plan({}, two_sockets(), nothing);
  CHECK(!made.policy);
  CHECK(!made.allow_huge_pages);
  CHECK(made.cpus.empty());
  CHECK(made.environment.empty());
  CHECK(made.shortfalls.empty());
}

TEST_CASE("AutoNUMA is switched without losing an inherited policy") {
  const auto policy_after = [](const char* autonuma, const memory_policy& inherited) {
    return make_plan(with(&run_options::autonuma, autonuma), two_sockets(), {inherited, {}})
        .policy.value_or(inherited);
  };
  const memory_policy bound{MPOL_BIND, {2}}, balanced{MPOL_BIND | MPOL_F_NUMA_BALANCING, {2}};
  const memory_policy spread{MPOL_INTERLEAVE, {0, 2}};
  CHECK(policy_after("off", balanced) == bound);
  CHECK(policy_after("on", bound) == balanced);
  CHECK(policy_after("off", spread) == spread);
  CHECK_THAT(
      make_plan(with(&run_options::autonuma, "on"), two_sockets(), {spread, {}}).shortfalls.at(0),
      Contains("--memory first-touch"));
}

TEST_CASE("what a kernel lacks is off already, and cannot be switched on") {
  machine host = two_sockets();
  host.autonuma.reset();
  host.huge_pages.reset();
  for (const auto option : {&run_options::autonuma, &run_options::huge_pages}) {
    CHECK(make_plan(with(option, "off"), host, nothing).shortfalls.empty());
    CHECK_THAT(make_plan(with(option, "on"), host, nothing).shortfalls.at(0), Contains("lacks"));
  }
}

TEST_CASE("an allocator keeps the user's own settings") {
  run_options options = with(&run_options::huge_pages, "on");
  options.allocator = "jemalloc";
  const plan made =
      make_plan(options, two_sockets(), {nothing.policy, {{"MALLOC_CONF", "narenas:2"}}});
  CHECK(made.environment.at("MALLOC_CONF") == "narenas:2,thp:always");
}

TEST_CASE("huge pages reach glibc's other arenas and a JVM, under the user's own settings") {
  const plan made =
      make_plan(with(&run_options::huge_pages, "on"), two_sockets(),
                {nothing.policy,
                 {{"GLIBC_TUNABLES", "glibc.malloc.top_pad=1"}, {"JAVA_TOOL_OPTIONS", "-Xmx1g"}}});
  CHECK(made.environment.at("GLIBC_TUNABLES") ==
        "glibc.malloc.top_pad=67108864:glibc.malloc.mmap_threshold=33554432:"
        "glibc.malloc.top_pad=1:glibc.malloc.hugetlb=1");
  CHECK(made.environment.at("JAVA_TOOL_OPTIONS") == "-Xmx1g -XX:+UseTransparentHugePages");
}

TEST_CASE("under a limit on memory glibc's arenas are not padded, and that is said") {
  const plan made =
      make_plan(with(&run_options::huge_pages, "on"), two_sockets(), {nothing.policy, {}, true});
  CHECK(made.environment.at("GLIBC_TUNABLES") == "glibc.malloc.hugetlb=1");
  CHECK_THAT(made.shortfalls.at(0), Contains("ulimit"));
}

TEST_CASE("an instance keeps to its node's CPUs even where memory cannot be bound") {
  machine host = two_sockets();
  host.binding_error = "mbind: Operation not permitted";
  const plan made = make_plan({}, host, nothing, 2);
  CHECK(made.cpus == std::vector{2, 3});
  CHECK(!made.policy);
  CHECK_THAT(made.shortfalls.at(0), Contains("Operation not permitted"));
}
