"""Runs under the Python that has DuckDB, in the folder of the data, and prints JSON.

  duckdb_side.py generate SCALE    makes the database, and a CSV file of each table
  duckdb_side.py time              runs all queries twice, and gives the second times and rows
"""

import json
import sys
import time

import duckdb  # type: ignore

DATABASE = "tpch.duckdb"
OFFLINE = {"autoinstall_known_extensions": False}
QUERIES = "select query from tpch_queries() order by query_nr"


def generate(scale: float) -> dict[str, object]:
    with duckdb.connect(DATABASE, config=OFFLINE) as database:
        database.execute("set enable_progress_bar = false")
        database.execute("call dbgen(sf = ?)", [scale])
        tables = dict(database.execute("select table_name, sql from duckdb_tables()").fetchall())
        for table in tables:
            database.execute(f"copy {table} to '{table}.csv' (header false)")
        answers = database.execute("select answer from tpch_answers() where scale_factor = ? "
                                   "order by query_nr", [scale]).fetchall()
        return {"version": duckdb.__version__, "tables": tables,
                "queries": [query for query, in database.execute(QUERIES).fetchall()],
                "answers": [answer for answer, in answers]}


def time_queries() -> list[tuple[float, list[list[str]]]]:
    with duckdb.connect(DATABASE, read_only=True, config=OFFLINE) as database:
        database.execute("set enable_progress_bar = false")
        queries = [query for query, in database.execute(QUERIES).fetchall()]
        results = []
        for query in queries * 2:
            started = time.perf_counter()
            rows = database.execute(query).fetchall()
            results.append((time.perf_counter() - started,
                            [["" if cell is None else str(cell) for cell in row] for row in rows]))
        return results[len(queries):]


if __name__ == "__main__":
    json.dump(generate(float(sys.argv[2])) if sys.argv[1] == "generate" else time_queries(),
              sys.stdout)
