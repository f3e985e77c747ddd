"""PostgreSQL, as a private cluster that only a Unix socket in its own folder leads to."""

import contextlib
import csv
import os
import pwd
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from ..errors import BenchError
from ..process import Command, failure, output_of
from .answers import Result
from .column_store import Dataset

# The keys that the specification allows an index on, and that some query needs.
_INDEXES = ["part (p_partkey)", "supplier (s_suppkey)", "customer (c_custkey)",
            "partsupp (ps_partkey, ps_suppkey)", "partsupp (ps_suppkey)", "orders (o_orderkey)",
            "orders (o_custkey)", "lineitem (l_orderkey)", "lineitem (l_partkey, l_suppkey)"]
_SECONDS_TO_START = 120


def find_programs() -> Path:
    """Debian keeps them off the PATH, in a folder for each version."""
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"),
                   key=lambda path: float(path.parts[-3]))
    initdb = str(found[-1]) if found else shutil.which("initdb")
    if not initdb:
        raise BenchError("there is no initdb; install PostgreSQL (Debian: postgresql)")
    return Path(initdb).resolve().parent


class PostgreSQL:
    name = "postgresql"

    def __init__(self, programs: Path, dataset: Dataset, scale: float) -> None:
        self._programs = programs
        self._folder = dataset.folder
        self._queries = dataset.queries
        # Any of these could lead a client to the user's own server.
        self._prefix = ["env", *(f"--unset={name}" for name in os.environ if name.startswith("PG")),
                        "LC_ALL=C", "PGDATA=cluster", f"PGHOST={self._folder}", "PGUSER=bench",
                        "PGDATABASE=postgres"]
        self._as_owner = [*self._prefix, "setpriv", "--pdeathsig=INT"]
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            owner = pwd.getpwnam("nobody")
            os.chown(self._folder, owner.pw_uid, owner.pw_gid)
            self._as_owner += [f"--reuid={owner.pw_uid}", f"--regid={owner.pw_gid}",
                               "--clear-groups"]
        self._settings = {
            "listen_addresses": "", "unix_socket_directories": self._folder, "work_mem": "64MB",
            "shared_buffers": f"{128 + round(2048 * scale)}MB", "fsync": "off", "autovacuum": "off",
            "dynamic_shared_memory_type": "sysv"}  # a container's /dev/shm is small

        self.version = output_of([programs / "postgres", "--version"]).split()[2]
        output_of([*self._as_owner, programs / "initdb", "--no-sync", "--auth=trust",
                   "--username=bench", "--locale=C"], self._folder)
        with self._server([]):
            self._psql([*dataset.tables.values(),
                        *(f"\\copy {table} from '{table}.csv' csv" for table in dataset.tables),
                        *(f"create index on {key};" for key in _INDEXES),
                        "vacuum (freeze, analyze);"])

    def run_queries(self, launcher: Command) -> list[Result]:
        """Runs them all twice in a fresh server, and gives the second time."""
        files = [f"answer{index}.csv" for index in range(len(self._queries))]
        one_pass = [f"\\o {file}\n{query}" for file, query in zip(files, self._queries)]
        with self._server(launcher):
            output = self._psql([*one_pass, "\\timing on", *one_pass])
        milliseconds = re.findall(r"^Time: ([\d.]+) ms", output, re.MULTILINE)
        # A lone null is an empty line, in which the reader finds no cell.
        tables = [csv.reader((self._folder / file).read_text().splitlines()) for file in files]
        return [Result(float(each) / 1000, [row or [""] for row in rows])
                for each, rows in zip(milliseconds, tables, strict=True)]

    def _psql(self, lines: list[str]) -> str:
        (self._folder / "script.sql").write_text("\n".join(lines) + "\n")
        return output_of([*self._prefix, self._programs / "psql", "--no-psqlrc", "--csv",
                          "--tuples-only", "--set=ON_ERROR_STOP=1", "--file=script.sql"],
                         self._folder)

    @contextlib.contextmanager
    def _server(self, launcher: Command) -> Iterator[None]:
        command: Command = [*self._as_owner, *launcher, self._programs / "postgres",
                            *(f"--{name}={value}" for name, value in self._settings.items())]
        log = self._folder / "server.log"
        with log.open("w") as output, subprocess.Popen(
                command, cwd=self._folder, stdout=output, stderr=output) as server:
            try:
                self._await(server, command, log)
                yield
            finally:
                server.send_signal(signal.SIGINT)  # the fast shutdown

    def _await(self, server: subprocess.Popen[bytes], command: Command, log: Path) -> None:
        deadline = time.monotonic() + _SECONDS_TO_START
        probe: Command = [*self._prefix, self._programs / "pg_isready", "--quiet"]
        while subprocess.run(probe).returncode != 0:
            if server.poll() is not None:
                raise failure(command, server.returncode, log.read_text(errors="replace"))
            if time.monotonic() > deadline:
                raise BenchError(f"PostgreSQL did not answer within {_SECONDS_TO_START} seconds")
            time.sleep(0.02)
