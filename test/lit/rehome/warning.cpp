// moved-in-memory stays for whatever rehoming leaves behind, and only for that.
// RUN: %plain_cxx -fplugin-arg-numatype-rehome -fsyntax-only -Xclang -verify %s
#include <list>
#include <map>
#include <numatype.hpp>
#include <string>
#include <string_view>
#include <vector>

struct Row {
  std::string name;
  std::vector<int> cells;
};

struct Line {
  std::string text;
  std::string_view word;
};

struct Shard {
  std::string name;
  Row row;
  std::vector<Row> rows;
  std::list<int> list;
  std::vector<std::map<int, int>> maps;
  std::vector<std::unique_ptr<int>> pointers;
  Line line;
};

void take(numa<Shard, 0>& near, numa<Shard, 1>& far) {
  near.name = std::move(far.name);
  near.row = std::move(far.row);
  near.rows.swap(far.rows);
  near.list = std::move(far.list);          // expected-warning {{leaves it where it is}}
  near.maps = std::move(far.maps);          // expected-warning {{leaves it where it is}}
  near.pointers = std::move(far.pointers);  // expected-warning {{leaves it where it is}}
  near.line = std::move(far.line);          // expected-warning {{leaves it where it is}}
}
