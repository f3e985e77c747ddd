// SQLite in memory. Nothing but the handle says whose its pages are.
#include <sqlite3.h>

#include "measure/shards.hpp"

static digest load_and_query(sqlite3* db, int batch) {
  sqlite3_stmt* statement = nullptr;
  sqlite3_prepare_v2(db, "insert into notes values (?, ?)", -1, &statement, nullptr);
  sqlite3_exec(db, "begin", nullptr, nullptr, nullptr);
  for (int id = batch * 2000; id < (batch + 1) * 2000; ++id) {
    const std::string text = text_of(id, 120);
    sqlite3_bind_int(statement, 1, id);
    sqlite3_bind_text(statement, 2, text.c_str(), -1, SQLITE_TRANSIENT);
    require(sqlite3_step(statement) == SQLITE_DONE, "insert");
    sqlite3_reset(statement);
  }
  require(sqlite3_exec(db, "commit", nullptr, nullptr, nullptr) == SQLITE_OK, "commit");
  sqlite3_finalize(statement);

  digest result = 0;
  sqlite3_prepare_v2(db, "select id from notes order by body limit 500", -1, &statement, nullptr);
  while (sqlite3_step(statement) == SQLITE_ROW) {
    result = scramble(result + sqlite3_column_int(statement, 0));
  }
  require(sqlite3_finalize(statement) == SQLITE_OK && result != 0, "select");
  return result;
}

class Database {
 public:
  Database() {
    require(sqlite3_open(":memory:", &db_) == SQLITE_OK, "open");
    sqlite3_exec(db_, "create table notes (id integer primary key, body text unique)", nullptr,
                 nullptr, nullptr);
  }
  ~Database() { require(sqlite3_close(db_) == SQLITE_OK, "close"); }

  sqlite3* handle() const { return db_; }

  digest generate(int batch) const {
    const std::string sql =
        "with recursive n(i) as (select 1 union all select i + 1 from n limit 2000) "
        "insert into notes(body) select printf('%0120d', i * 7919 % 2003 * 100 + " +
        std::to_string(batch) + ") from n; select id from notes order by body desc limit 500";
    const auto add_row = [](void* sum, int, char** cells, char**) {
      *static_cast<digest*>(sum) = scramble(*static_cast<digest*>(sum)) + digest_of(cells[0]);
      return 0;
    };
    digest result = 0;
    require(sqlite3_exec(db_, sql.c_str(), add_row, &result, nullptr) == SQLITE_OK, "exec");
    return result;
  }

 private:
  sqlite3* db_ = nullptr;
};

int main() {
  const auto by_handle = [](Database& db, int batch) { return load_and_query(db.handle(), batch); };
  const auto by_method = [](const Database& db, int batch) { return db.generate(batch); };
  bool holds = measure<Database>("SQLite, by a bare `sqlite3*`", in_rounds(by_handle));
  holds &= measure<Database>("SQLite, by a const method", in_rounds(by_method));
  return !holds;
}
