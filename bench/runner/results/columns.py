"""The columns of the CSV files. A released column never changes its name or its meaning."""

import re

REQUIRED = ["DS_name", "th_config", "DS_config", "elapsed", "TotalOps"]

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
