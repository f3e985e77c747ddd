"""Builds the programs to measure, with the project's own CMake files."""

import argparse
import json
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from .errors import BenchError, UsageError
from .process import output_of, run_aloud

CHECKOUT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Build:
    folder: Path
    compiler: str
    compiler_version: str
    build_type: str
    plugin: str
    command: str


def add_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("building")
    group.add_argument("--build-dir", type=Path, metavar="DIR",
                       help="the CMake build folder (default: build, or build-prebuilt with "
                            "--plugin)")
    group.add_argument("--plugin", type=Path, metavar="FILE",
                       help="use this numatype.so instead of building one")
    group.add_argument("--no-build", action="store_true",
                       help="install and build nothing: use the build folder as it is")


def folder_of(options: argparse.Namespace) -> Path:
    default = CHECKOUT / ("build-prebuilt" if options.plugin else "build")
    return Path(options.build_dir or default).resolve()


def install_packages(groups: Iterable[str]) -> None:
    run_aloud([CHECKOUT / "cmake/install-dependencies", *groups])


def prepare(options: argparse.Namespace, packages: list[str], targets: list[str]) -> Build:
    """Installs the missing ones of some groups of packages, and builds the targets."""
    folder = folder_of(options)
    if not options.no_build:
        install_packages(["build", *packages])
        _configure(folder, options.plugin)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(len(os.sched_getaffinity(0)))
        run_aloud(["cmake", "--build", folder, "--parallel", jobs, "--target", *targets])
    build = _read(folder)
    if build.build_type not in ("Release", "RelWithDebInfo"):
        print(f"bench/run: warning: {folder} is a {build.build_type} build, so its timings mean "
              "little", file=sys.stderr)
    return build


def _configure(folder: Path, plugin: Path | None) -> None:
    command = ["cmake", "-S", str(CHECKOUT), "-B", str(folder), "-DNUMATYPE_BUILD_BENCH=ON"]
    if not (folder / "CMakeCache.txt").exists():
        command += ["-G", "Ninja"]
    if plugin:
        if not plugin.is_file():
            raise UsageError(f"--plugin: there is no file {plugin}")
        command.append(f"-DNUMATYPE_PREBUILT_PLUGIN={plugin.resolve()}")
    output_of(command)


def _read(folder: Path) -> Build:
    try:
        return Build(folder, **json.loads((folder / "bench/build.json").read_text()))
    except FileNotFoundError as error:
        raise BenchError(f"{folder} has no build of the benchmarks; drop --no-build") from error
