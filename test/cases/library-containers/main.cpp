// Boost, JSON and std::pmr containers, changed by a method and from outside.
#include <boost/multi_index/hashed_index.hpp>
#include <boost/multi_index/member.hpp>
#include <boost/multi_index/ordered_index.hpp>
#include <boost/multi_index_container.hpp>
#include <memory_resource>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "../../support/check.hpp"
#include "numatype.hpp"

namespace mi = boost::multi_index;
using nlohmann::json;

struct Row {
  int id;
  std::string name;
};

using Rows = boost::multi_index_container<
    Row, mi::indexed_by<mi::ordered_unique<mi::member<Row, int, &Row::id>>,
                        mi::hashed_non_unique<mi::member<Row, std::string, &Row::name>>>>;

struct Database {
  Rows rows;
  json settings;
  std::pmr::vector<int> ids;  // the default resource, which is new and delete
  void insert(int id, const std::string& name) {
    rows.insert({id, name});
    settings["names"].push_back(name);
    ids.push_back(id);
  }
};

static void check_json(const json& value, int node, const char* label) {
  expect_on(&value, node, label);
  if (value.is_string()) expect_on(value.get_ref<const std::string&>().data(), node, label);
  if (value.is_structured())
    for (const json& child : value) check_json(child, node, label);
}

int main() {
  const std::string name(60, 'n');
  numa<Database, 2>* database = new numa<Database, 2>();
  for (int id = 0; id < 50; ++id) database->insert(id, name);
  for (int id = 50; id < 100; ++id) database->rows.insert({id, name});
  database->rows.modify(database->rows.find(7), [](Row& row) { row.name.append(500, 'x'); });
  database->settings["assigned"]["title"] = name;
  database->settings["parsed"] = json::parse(R"({"list": [1, "a string too long to be inline"]})");

  expect(database->rows.size() == 100 && database->rows.get<1>().count(name) == 99, "rows");
  for (const Row& row : database->rows) {
    expect_on(&row, 2, "row");
    expect_on(row.name.data(), 2, "row's name");
  }
  expect(database->ids.size() == 50, "ids");
  expect_on(database->ids.data(), 2, "pmr vector");
  const json& settings = database->settings;
  expect(settings["names"].size() == 50 && settings["parsed"]["list"][0] == 1, "settings");
  check_json(settings["names"], 2, "JSON added by a method");
  check_json(settings["assigned"], 2, "JSON assigned from outside");
  check_json(settings["parsed"], 2, "JSON parsed from outside");
  delete database;
  return finish();
}
