// What `--per-node` fills in.

#include "placeholders.hpp"

#include <catch2/catch.hpp>

using namespace numatype::command;
using Catch::Contains;

namespace {

/// The second instance, on node 2, of which a cpuset allows three CPUs.
const variables values =
    instance_values({2, {4, 5, 6, 7}, {4, 5, 7}, 4096UL << 20, 1 << 20, true, {}}, 1);

}  // namespace

TEST_CASE("each name is filled in, and is in the environment too") {
  CHECK(fill_in("{node} {index} {cpus} {cpu_count} {memory_mib}", values) == "2 1 4-5,7 3 4096");
  CHECK(fill_in("700{node}{node} ${node}", values) == "70022 $2");
  CHECK(fill_in(R"({"port": {index}})", values) == R"({"port": 1})");
  CHECK(as_environment(values) == variables{{"NUMATYPE_NODE", "2"},
                                            {"NUMATYPE_INDEX", "1"},
                                            {"NUMATYPE_CPUS", "4-5,7"},
                                            {"NUMATYPE_CPU_COUNT", "3"},
                                            {"NUMATYPE_MEMORY_MIB", "4096"}});
}

TEST_CASE("arithmetic is on whole numbers, products first") {
  CHECK(fill_in("{8080+index} {index + 8080} {08080+node}", values) == "8081 8081 8082");
  CHECK(fill_in("-Xmx{memory_mib*3/4}m {memory_mib-512}", values) == "-Xmx3072m 3584");
  CHECK(fill_in("{9000+10*index-cpu_count/2}", values) == "9009");
}

TEST_CASE("other people's braces stay") {
  const std::string word = GENERATE("{}", "{", "}{", "{1+2}", "{print $1}", "{ node }", "{nodes}",
                                    "${index}", "${cpus-0}", "{index+}", "{a,node}", "{index");
  CHECK(fill_in(word, values) == word);
}

TEST_CASE("arithmetic that has no answer is refused") {
  CHECK_THROWS_WITH(fill_in("{1+cpus}", values), Contains("{1+cpus}") && Contains("cpu_count"));
  CHECK_THROWS_WITH(fill_in("{memory_mib-5000}", values), Contains("negative on node 2"));
  CHECK_THROWS_WITH(fill_in("{index/0}", values), Contains("zero"));
  for (const char* word : {"{memory_mib*0.8}", "{index%2}", "{8080+(index*2)}"})
    CHECK_THROWS_WITH(fill_in(word, values), Contains("only whole numbers"));
  for (const char* word : {"{99999999999999999999+index}", "{9223372036854775807+index}",
                           "{9223372036854775807*node}"})
    CHECK_THROWS_WITH(fill_in(word, values), Contains("too large"));
}
