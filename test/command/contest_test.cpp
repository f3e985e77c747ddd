// What `numatype tune` tries and concludes, on made-up times.

#include "tune/contest.hpp"

#include <algorithm>
#include <catch2/catch.hpp>
#include <random>

#include "machines.hpp"
#include "tune/candidates.hpp"
#include "tune/results.hpp"

using namespace numatype::command;
using Catch::Contains;

namespace {

std::vector<run_options> all_candidates() {
  return combine(values_worth_trying(two_sockets(), {"jemalloc", "mimalloc"}));
}

const run_options fastest{"sparse", "interleave", "jemalloc", "on", "", ""};

}  // namespace

TEST_CASE("every combination that can matter is a candidate, and the baseline comes first") {
  const std::vector<run_options> candidates = all_candidates();
  // Affinity, allocator, huge pages; and memory as it is, without AutoNUMA, or interleaved.
  CHECK(candidates.size() == 3 * 3 * 2 * 3);
  CHECK(candidates.front() == run_options{});
  CHECK(std::ranges::count(candidates, fastest) == 1);
}

TEST_CASE("one node and one CPU leave only the allocator and huge pages") {
  machine host = two_sockets();
  host.nodes.resize(1);
  host.sparse_cpus = host.dense_cpus = {0};
  host.huge_pages = "always";
  CHECK(combine(values_worth_trying(host, {"jemalloc"})) ==
        std::vector<run_options>{{},
                                 {"", "", "", "off", "", ""},
                                 {"", "", "jemalloc", "", "", ""},
                                 {"", "", "jemalloc", "off", "", ""}});
}

TEST_CASE("the fastest combination is found, and given as a line for a shell") {
  std::size_t runs = 0;
  const ranking ranked = rank(hold_contest(all_candidates(), 7, [&](const run_options& options) {
    return outcome{(options == fastest ? 1.0 : 2.0) + 0.0001 * static_cast<double>(++runs % 5)};
  }));
  CHECK(runs == count_runs(all_candidates().size(), 7));
  REQUIRE(ranked.contestants.size() == most_finalists);
  CHECK(ranked.contestants.front().seconds.size() == 7);
  CHECK(ranked.winner() == fastest);
  CHECK_THAT(describe(ranked, {"./join", "it's big", ""}),
             Contains("numatype run --affinity sparse --memory interleave --allocator jemalloc "
                      R"(--huge-pages on -- ./join 'it'\''s big' '')"));
}

TEST_CASE("noise is rarely taken for a gain") {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::lognormal_distribution noise(0.0, 0.1);
  const std::vector<run_options> candidates = all_candidates();
  int false_alarms = 0;
  for (int i = 0; i < 1000; ++i) {
    const auto runs =
        hold_contest(candidates, 7, [&](const run_options&) { return outcome{noise(random)}; });
    if (describe(rank(runs), {"true"}).find("numatype run") != std::string::npos) ++false_alarms;
  }
  CHECK(false_alarms < 60);
}

TEST_CASE("the table has medians, ranges and speeds") {
  const contestant baseline{{}, {2.0, 2.4, 2.1, 2.2, 1.9}};
  const contestant close{{"dense", "", "", "", "", ""}, {2.0, 1.8, 2.3, 2.0, 2.5}};
  CHECK(describe({{close, baseline}}, {"true"}) ==
        "rank  median        range  speed  options\n"
        "   1  2.00 s  1.80-2.50 s  1.05x  --affinity dense\n"
        "   2  2.10 s  1.90-2.40 s  1.00x  (none)\n"
        "\n"
        "The differences between the best and no options are within the noise.\n");

  const contestant slow{close.options, {3.0, 3.1, 3.2, 3.3, 3.4}};
  CHECK_THAT(describe({{baseline, slow}}, {"true"}), Contains("fastest with no options"));
}

TEST_CASE("a steady gain of under one percent is not worth a recommendation") {
  const contestant baseline{{}, std::vector(20, 1.005)};
  CHECK(!is_clear_win({fastest, std::vector(20, 1.0)}, baseline, 1));
  CHECK(is_clear_win({fastest, std::vector(20, 0.98)}, baseline, 1));
}

TEST_CASE("a combination that fails keeps its times, and is not recommended") {
  int runs = 0;
  const ranking ranked = rank(hold_contest({{}, fastest}, 9, [&](const run_options& options) {
    if (options != fastest) return outcome{2.0};
    return ++runs == 9 ? outcome{std::nullopt, 1, "it failed"} : outcome{1.0};
  }));
  CHECK(!ranked.winner());
  CHECK_THAT(describe(ranked, {"true"}), Contains("on  [1 failed, 8 timed]"));
}

TEST_CASE("wherever the baseline fails or the contest is ended, every time is kept") {
  const std::vector<run_options> candidates = all_candidates();
  const std::size_t total = count_runs(candidates.size(), 5);
  const std::size_t last = GENERATE_COPY(range<std::size_t>(1, total));
  std::size_t runs = 0;
  const auto ended = hold_contest(candidates, 5, [&](const run_options&) {
    return ++runs > last ? std::nullopt : std::optional(outcome{1.0});
  });
  CHECK(runs == last + 1);
  CHECK(ended.size() == last);
  CHECK_THAT(describe(rank(ended), {"true"}), Contains("1.00x  (none)"));

  runs = 0;
  const auto broken = hold_contest(candidates, 5, [&](const run_options& options) {
    const bool fails = ++runs > last && options == run_options{};
    return fails ? outcome{std::nullopt, 1, "it failed"} : outcome{1.0};
  });
  CHECK(broken.size() == total);
  CHECK_THAT(describe(rank(broken), {"true"}), Contains("1.00x  (none)"));
}

TEST_CASE("the CSV has a row for each run, and no cell that a spreadsheet would calculate") {
  const results found{{"=1+1"},
                      "@client",
                      {{{0.25}, {}, stage::warm_up},
                       {{std::nullopt, 3, "--setup ended with status 3"}, fastest, stage::final}}};
  CHECK(as_csv(found) ==
        "run,stage,affinity,memory,allocator,huge_pages,autonuma,policy,seconds,status,failure\n"
        "1,warm-up,default,default,default,default,default,default,0.250000,0,\n"
        "2,final,sparse,interleave,jemalloc,on,default,default,,3,setup ended with status 3\n");
}
