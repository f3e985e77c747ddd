"""Counts hardware and kernel events with perf, where the machine has them."""

import shutil
import subprocess
import sys
from pathlib import Path

EVENTS = ["cycles", "instructions", "cache-misses", "dTLB-load-misses", "node-loads",
          "node-load-misses", "page-faults", "cpu-migrations"]


def available_events() -> list[str]:
    """Says which events are missing, and returns the rest."""
    if not shutil.which("perf"):
        print("bench/run: --perf: no counters, as perf is missing (Debian: linux-perf)",
              file=sys.stderr)
        return []
    found = [event for event in EVENTS if _can_count(event)]
    if found != EVENTS:
        missing = ", ".join(event for event in EVENTS if event not in found)
        print(f"bench/run: --perf: this machine, or its kernel.perf_event_paranoid, offers no "
              f"{missing}", file=sys.stderr)
    return found


def prefix(events: list[str], report: Path) -> list[str]:
    """What to put before a command to have its events counted."""
    if not events:
        return []
    return ["perf", "stat", "-x", ";", "-o", str(report), "-e", ",".join(events), "--"]


def columns(events: list[str], report: Path) -> dict[str, str]:
    counts = _parse(report.read_text()) if events else {}
    return {f"perf_{event}": str(counts.get(event, "")) for event in events}


def _can_count(event: str) -> bool:
    done = subprocess.run(["perf", "stat", "-x", ";", "-e", event, "true"],
                          capture_output=True, text=True)
    return event in _parse(done.stderr)


def _parse(report: str) -> dict[str, int]:
    counts: dict[str, int] = {}
    for fields in (line.split(";") for line in report.splitlines()):
        if len(fields) > 2 and fields[0].isdecimal():
            # perf may write `cycles:u`, or `cpu_core/cycles/` and `cpu_atom/cycles/`.
            event = fields[2].split("/")[1] if "/" in fields[2] else fields[2]
            event = event.partition(":")[0]
            counts[event] = counts.get(event, 0) + int(fields[0])
    return counts
