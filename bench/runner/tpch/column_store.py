"""DuckDB: one of the engines, and the source of the data, the queries and the answers."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from ..errors import BenchError
from ..process import Command, output_of, run_aloud
from .answers import Result, Rows, parse_answer

# Later builds leave the TPC-H extension out, and would download it.
PACKAGE = "python-duckdb=1.2.2"
_SCRIPT = Path(__file__).resolve().with_name("duckdb_side.py")


@dataclass(frozen=True)
class Dataset:
    folder: Path  # has TABLE.csv for each table
    tables: dict[str, str]  # the statement that creates each
    queries: list[str]
    answers: list[Rows]  # none at a scale that has no reference answers


def find_python(environment: Path, may_install: bool) -> Path:
    """Makes a conda environment there, unless one is complete."""
    python = environment / "bin/python"
    if python.exists() and any(environment.glob("conda-meta/python-duckdb-*")):
        return python
    if not may_install:
        raise BenchError(f"{environment} has no DuckDB; drop --no-build, or give --duckdb-python")
    if not shutil.which("micromamba"):
        raise BenchError(f"tpch takes {PACKAGE} from conda-forge. Install micromamba, or make an "
                         "environment with that package and name its Python with --duckdb-python")
    run_aloud(["micromamba", "create", "--quiet", "--yes", "--prefix", environment,
               "--override-channels", "--channel", "conda-forge", PACKAGE])
    return python


class DuckDB:
    name = "duckdb"

    def __init__(self, python: Path, folder: Path, scale: float) -> None:
        self._script: Command = [python.absolute(), "-I", _SCRIPT]
        made = json.loads(output_of([*self._script, "generate", str(scale)], folder))
        self.version: str = made["version"]
        self.dataset = Dataset(folder, made["tables"], made["queries"],
                               [parse_answer(answer) for answer in made["answers"]])

    def run_queries(self, launcher: Command) -> list[Result]:
        output = output_of([*launcher, *self._script, "time"], self.dataset.folder)
        return [Result(*each) for each in json.loads(output)]
