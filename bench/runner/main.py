"""Chooses the subcommand, and turns failures into messages."""

import io
import signal
import sys

from .cost import command as cost
from .errors import BenchError
from .results import command as plot
from .sweep import command as sweep
from .tpch import command as tpch


def main(arguments: list[str]) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A summary may quote a file's name that the user's locale cannot spell.
        sys.stdout.reconfigure(errors="backslashreplace")
    # So that a database server and its files are cleared away, as after Ctrl-C.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        if arguments[:1] == ["cost"]:
            cost.main(arguments[1:])
        elif arguments[:1] == ["tpch"]:
            tpch.main(arguments[1:])
        elif arguments[:1] == ["plot"]:
            plot.main(arguments[1:])
        else:
            sweep.main(arguments)
    except BenchError as error:
        print(f"bench/run: {error}", file=sys.stderr)
        return error.status
    except OSError as error:
        subject = f"{error.filename}: " if error.filename else ""
        print(f"bench/run: {subject}{error.strerror}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\nbench/run: interrupted", file=sys.stderr)
        return 130
    return 0
