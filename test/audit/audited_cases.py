#!/usr/bin/env python3
"""audited_cases.py TEST_DIR OUTPUT: writes one program that runs the placement cases with audits.

The cases stay as they are. In the copy, each is in a namespace of its own, and its placed objects
are audited just before they are destroyed.
"""

import re
import sys
from pathlib import Path

# The end of an object's life.
DESTRUCTION = re.compile(r"^ {2,4}(?:delete (\w+)|(\w+)\.reset\(\));$", re.MULTILINE)

# For objects that end otherwise: the text before which to audit, and the arguments.
OTHER_OBJECTS = {
    "array-of-objects": [("  delete[] stacks;", "stacks[111]")],
    "global-variable": [("  return finish();", "global"), ("  return finish();", "singleton()")],
    "local-variable": [('  check_links(stack.top, 100, 1, "placed', "stack")],
    "primitive-arrays": [("  delete[] numbers;", "numbers[0]"),
                         ("  delete[] numbers;", "pointers[0]")],
    "vector-elements": [("  rows.clear();", "rows")],
    "c-style-functions": [("  int count = 0;", "*list, node != 0")],
    "cache-filled-by-const-method": [("  return finish();", "*column")],
    "caches-first-used-in-method": [("  return finish();", "first")],
    "delete-through-plain-pointer": [("    delete raw;", "*raw, node != 0")],
    "many-embedded-objects": [("  for (; !sessions.empty();", "sessions")],
    "nested-node-in-local": [("  return finish();", "middle"), ("  return finish();", "front")],
    "restricted-classes": [("  return finish();", "*uncopyable"), ("  return finish();", "target")],
    "standard-library-vocabulary": [("  numbers = {};", "numbers"), ("  numbers = {};", "names")],
    "unrelated-numa-template": [("  return finish();", "ours")],
}

# These variables hold no placed object.
ORDINARY = {"plain", "term", "origin", "snapshot"}

LEFT_OUT = {
    "arrays-used-as-plain",  # its arrays own nothing
    "fiber-switch-in-method",  # a fiber switch is allowed to misplace memory
    "right-side-runs-first",  # it places nothing
    "library-containers",  # it would double the build time
    "thread-starts-on-node",  # these place only threads
    "threads-in-a-pool",
}


def audit_destructions(main: str) -> str:
    def audited(statement: re.Match[str]) -> str:
        name = statement[1] or statement[2]
        return ("" if name in ORDINARY else f"expect_clean_audit(*{name});\n") + statement[0]

    start = main.index("int main()")
    return main[:start] + DESTRUCTION.sub(audited, main[start:])


def source_of(case: Path) -> str:
    main = audit_destructions((case / "main.cpp").read_text())
    for anchor, expression in OTHER_OBJECTS.get(case.name, []):
        main = main.replace(anchor, f"expect_clean_audit({expression});\n{anchor}")
    if "expect_clean_audit" not in main:
        sys.exit(f"{case}: found no object to audit")
    others = sorted(case.glob("*.hpp")) + sorted(set(case.glob("*.cpp")) - {case / "main.cpp"})
    return "".join(path.read_text() for path in others) + main


def program(cases: list[Path]) -> str:
    sources = {case.name: source_of(case) for case in cases}
    headers = sorted(set(re.findall(r"^#include <.*>\n", "".join(sources.values()), re.MULTILINE)))
    text = '#include "audited_cases.hpp"\n' + "".join(headers)
    table = ""
    for name, source in sources.items():
        namespace = name.replace("-", "_")
        body = re.sub(r"^#(include|pragma once).*\n", "", source, flags=re.MULTILINE)
        text += f"namespace {namespace} {{\n{body}}}\n"
        table += f'  {{"{name}", {namespace}::main}},\n'
    return f"{text}int main() {{ return run_cases({{\n{table}}}); }}\n"


def main() -> None:
    folders = sorted(path.parent for path in Path(sys.argv[1]).glob("cases/*/main.cpp"))
    cases = [folder for folder in folders if folder.name not in LEFT_OUT]
    Path(sys.argv[2]).write_text(program(cases))


if __name__ == "__main__":
    main()
