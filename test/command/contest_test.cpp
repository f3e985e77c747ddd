// What `numatype tune` tries and concludes, on made-up times.

#include "contest.hpp"

#include <algorithm>
#include <catch2/catch.hpp>
#include <random>

#include "candidates.hpp"
#include "machines.hpp"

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
  const auto ranking = hold_contest(all_candidates(), 7, [&](const run_options& options) {
    return (options == fastest ? 1.0 : 2.0) + 0.0001 * static_cast<double>(++runs % 5);
  });
  CHECK(runs == count_runs(all_candidates().size(), 7));
  REQUIRE(ranking.size() == most_finalists);
  CHECK(ranking.front().seconds.size() == 7);
  CHECK_THAT(describe_ranking(ranking, {"./join", "it's big", ""}),
             Contains("numatype run --affinity sparse --memory interleave --allocator jemalloc "
                      R"(--huge-pages on -- ./join 'it'\''s big' '')"));
}

TEST_CASE("noise is rarely taken for a gain") {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed)
  std::lognormal_distribution noise(0.0, 0.1);
  const std::vector<run_options> candidates = all_candidates();
  int false_alarms = 0;
  for (int i = 0; i < 1000; ++i) {
    const auto ranking =
        hold_contest(candidates, 7, [&](const run_options&) { return noise(random); });
    if (describe_ranking(ranking, {"true"}).find("numatype run") != std::string::npos)
      ++false_alarms;
  }
  CHECK(false_alarms < 60);
}

TEST_CASE("the table has medians, ranges and speeds") {
  const contestant baseline{{}, {2.0, 2.4, 2.1, 2.2, 1.9}};
  const contestant close{{"dense", "", "", "", "", ""}, {2.0, 1.8, 2.3, 2.0, 2.5}};
  CHECK(describe_ranking({close, baseline}, {"true"}) ==
        "rank  median        range  speed  options\n"
        "   1  2.00 s  1.80-2.50 s  1.05x  --affinity dense\n"
        "   2  2.10 s  1.90-2.40 s  1.00x  (none)\n"
        "\n"
        "The differences between the best and no options are within the noise.\n");

  const contestant slow{close.options, {3.0, 3.1, 3.2, 3.3, 3.4}};
  CHECK_THAT(describe_ranking({baseline, slow}, {"true"}), Contains("fastest with no options"));
}

TEST_CASE("a steady gain of under one percent is not worth a recommendation") {
  const contestant baseline{{}, std::vector(20, 1.005)};
  CHECK(!is_clear_win({fastest, std::vector(20, 1.0)}, baseline, 1));
  CHECK(is_clear_win({fastest, std::vector(20, 0.98)}, baseline, 1));
}
