// A prebuilt function grows a handle on the handle's node, even a const one. Its result is still
// the caller's.
// RUN: %cxx -O2 -c -DPREBUILT %s -o %t.o
// RUN: %run_with(-O0 %t.o) && %run_with(-O2 %t.o)
#include <cstdlib>
#include <string>

struct Automaton;
struct Pattern {
  Pattern();
  bool matches(const char* text) const;
  std::string explain() const;
  const void* states() const;
  Automaton* automaton;
};
bool search(const char* text, const Pattern& pattern);
bool equal(const Pattern& left, const Pattern& right);

struct Database;
Database* open_database();
int execute(Database* database, int (*on_row)(void*, const char*), void* context);
char* describe(Database* database);
const void* pages_of(const Database* database);

#ifdef PREBUILT
struct Automaton { void* states; };
Pattern::Pattern() : automaton(new Automaton()) {}
bool Pattern::matches(const char*) const { return (automaton->states = std::malloc(64)); }
std::string Pattern::explain() const { return std::string(100, 'e'); }
const void* Pattern::states() const { return automaton->states; }
bool search(const char* text, const Pattern& pattern) { return pattern.matches(text); }
bool equal(const Pattern& left, const Pattern&) { return left.matches(""); }

struct Database { void* pages; };
Database* open_database() { return new Database(); }
int execute(Database* database, int (*on_row)(void*, const char*), void* context) {
  database->pages = std::malloc(64);
  return on_row(context, "a row that is too long for a string to hold in itself");
}
char* describe(Database*) { return static_cast<char*>(std::malloc(64)); }
const void* pages_of(const Database* database) { return database->pages; }
#else
#include <show.hpp>

struct Shard {
  Database* database = open_database();
};

static int keep_row(void* row, const char* text) {
  *static_cast<std::string*>(row) = text;
  return 0;
}

int main() {
  const Pattern& pattern = *new numa<Pattern, 1>();
  const Pattern& plain = *new Pattern();
  pattern.matches("");
  show("const method", pattern.states());  // CHECK: const method: node 1
  search("", pattern);
  show("free function", pattern.states());  // CHECK: free function: node 1
  bool (*volatile through_pointer)(const char*, const Pattern&) = search;
  through_pointer("", pattern);
  show("pointer", pattern.states());  // CHECK: pointer: node 1
  show("result", pattern.explain().data());  // CHECK: result: ordinary
  search("", plain);
  show("plain", plain.states());  // CHECK: plain: ordinary
  equal(plain, pattern);
  show("two handles", plain.states());  // CHECK: two handles: ordinary

  Database* const database = (new numa<Shard, 2>())->database;
  std::string row;
  execute(database, keep_row, &row);
  show("bare handle", pages_of(database));  // CHECK: bare handle: node 2
  show("callback's result", row.data());  // CHECK: callback's result: ordinary
  show("text", describe(database));  // CHECK: text: ordinary
}
#endif
