"""What kind of machine results come from."""

import os
import re
from dataclasses import dataclass

from .process import output_of

# A shell command, because the guest has no Python. It prints lines of `path:content`.
PROBE = (
    "grep -sH . /proc/sys/kernel/osrelease /proc/sys/kernel/numa_balancing"
    " /sys/kernel/mm/transparent_hugepage/enabled /sys/kernel/mm/transparent_hugepage/defrag"
    " /sys/devices/system/cpu/online"
    " /sys/devices/system/node/node*/cpulist /sys/devices/system/node/node*/distance;"
    " grep -sH MemTotal /proc/meminfo /sys/devices/system/node/node*/meminfo;"
    " grep -sH -m1 'model name' /proc/cpuinfo;"
    " grep -sH Cpus_allowed_list /proc/self/status; true"
)


@dataclass(frozen=True)
class Node:
    id: int
    cpus: str
    memory_mib: int
    distances: list[int]


@dataclass(frozen=True)
class Machine:
    processor: str
    cpus: str
    allowed_cpus: str
    memory_mib: int
    kernel: str
    autonuma: str  # kernel.numa_balancing, or "absent"
    huge_pages: str
    huge_page_defrag: str
    nodes: list[Node]

    @property
    def autonuma_on(self) -> bool:
        # The setting's other bit only moves pages between tiers of memory.
        return self.autonuma.isdecimal() and int(self.autonuma) & 1 == 1

    def line(self) -> str:
        nodes = max(1, len(self.nodes))
        return (f"{self.processor}, CPUs {self.allowed_cpus}, {self.memory_mib / 1024:.0f} GiB, "
                f"{nodes} NUMA node{'s' * (nodes > 1)}, Linux {self.kernel}, "
                f"AutoNUMA {'on' if self.autonuma_on else 'off'}, huge pages {self.huge_pages}")


def this_machine() -> Machine:
    return parse_probe(output_of(["sh", "-c", PROBE]))


def environment() -> dict[str, str]:
    """The variables that change how memory is allocated or placed."""
    return {name: value for name, value in sorted(os.environ.items())
            if name.startswith(("NUMATYPE_", "NUMA_NODE_MAP", "MIMALLOC_", "LD_PRELOAD"))}


def parse_probe(output: str) -> Machine:
    files = {path: content for path, _, content in
             (line.partition(":") for line in output.splitlines())}
    huge_pages = "/sys/kernel/mm/transparent_hugepage"
    ids = re.findall(r"/node(\d+)/distance:", output)
    return Machine(
        processor=_after_label(files.get("/proc/cpuinfo", "unknown processor")),
        cpus=files.get("/sys/devices/system/cpu/online", ""),
        allowed_cpus=_after_label(files.get("/proc/self/status", "")),
        memory_mib=_mib(files.get("/proc/meminfo", "")),
        kernel=files.get("/proc/sys/kernel/osrelease", "unknown"),
        autonuma=files.get("/proc/sys/kernel/numa_balancing", "absent"),
        huge_pages=_selected(files.get(f"{huge_pages}/enabled", "")),
        huge_page_defrag=_selected(files.get(f"{huge_pages}/defrag", "")),
        nodes=[_node(files, node_id) for node_id in sorted(map(int, ids))])


def _node(files: dict[str, str], node_id: int) -> Node:
    folder = f"/sys/devices/system/node/node{node_id}"
    return Node(id=node_id, cpus=files.get(f"{folder}/cpulist", ""),
                memory_mib=_mib(files.get(f"{folder}/meminfo", "")),
                distances=[int(distance) for distance in files[f"{folder}/distance"].split()])


def _after_label(line: str) -> str:
    return line.split(":", 1)[-1].strip()


def _mib(meminfo_line: str) -> int:
    kib = re.search(r"(\d+) kB", meminfo_line)
    return int(kib[1]) // 1024 if kib else 0


def _selected(choices: str) -> str:
    selected = re.search(r"\[(.*)\]", choices)
    return selected[1] if selected else "absent"
