"""The columns of the CSV files. A released column never changes its name or its meaning."""

import re
from typing import NamedTuple


class Layout(NamedTuple):
    """The columns by which a kind of file is known."""

    required: tuple[str, ...]
    identifying: tuple[str, ...]  # a row with none of these is a title or a total
    fractional: tuple[str, ...]  # these show which decimal mark a file uses


WORKLOAD = Layout(("DS_name", "th_config", "DS_config", "elapsed", "TotalOps"),
                  ("th_config", "DS_config"), ("elapsed", "interval", "TotalHome"))
TPCH = Layout(("engine", "scale", "run_options", "query", "seconds", "run"), ("run",),
              ("seconds", "scale"))
LAYOUTS = [WORKLOAD, TPCH]

# Runs that agree in these, and in th_config and DS_config, are repeats of each other.
SETTINGS = ["DS_name", "num_DS", "num_threads", "keyspace", "interval", "buckets", "mix", "text",
            "words", "locking", "local_percent", "function", "distribution", "records", "method",
            "update_every", "filled_by", "seed", "run_options", "machine"]

NUMERIC_SETTINGS = {"num_DS", "num_threads", "keyspace", "interval", "buckets", "words",
                    "local_percent", "records", "update_every", "seed"}


def is_node_count(column: str) -> bool:
    return re.fullmatch(r"op\d+", column, re.IGNORECASE) is not None


def is_count(column: str) -> bool:
    return column == "TotalOps" or is_node_count(column)
