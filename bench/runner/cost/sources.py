"""Unpacks Debian's source packages of the real code into the build folder."""

import shutil
import tempfile
from pathlib import Path

from ..errors import BenchError
from ..process import output_of
from .workloads import REAL_CODE

FOLDER = "bench/cost/real_code/sources"
KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


def are_available() -> bool:
    return shutil.which("apt-get") is not None and Path(KEYRING).exists()


def are_unpacked(build_folder: Path) -> bool:
    return all((build_folder / FOLDER / package).exists() for package in REAL_CODE.values())


def unpack(workloads: list[str], build_folder: Path) -> None:
    folder = build_folder / FOLDER
    missing = [REAL_CODE[name] for name in workloads
               if name in REAL_CODE and not (folder / REAL_CODE[name]).exists()]
    if not missing:
        return
    if not are_available():
        raise BenchError("the real code needs Debian's source packages; without apt, unpack "
                         f"{', '.join(missing)} into folders of those names in {folder}")
    folder.mkdir(parents=True, exist_ok=True)
    # Beside the result, so that a package appears there whole or not at all.
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        apt = _apt_with_sources(Path(scratch))
        for package in missing:
            output_of(["env", "--chdir", scratch, *apt, "source", "--download-only", package])
            description, = Path(scratch).glob(f"{package}_*.dsc")
            output_of(["dpkg-source", "--extract", description, Path(scratch, package)])
            Path(scratch, package).rename(folder / package)


def _apt_with_sources(scratch: Path) -> list[str]:
    """With lists of its own, so that it needs no root and leaves the system's alone."""
    line = f"deb-src [signed-by={KEYRING}] $(REPO_URI) $(RELEASE) main"
    suites = output_of(["apt-get", "indextargets", "--format", line, "Origin: Debian"])
    if not suites.strip():
        raise BenchError("apt knows no Debian archive; run apt-get update")
    (scratch / "sources.list").write_text("\n".join(sorted(set(suites.splitlines()))) + "\n")
    (scratch / "lists/partial").mkdir(parents=True)
    settings = {"Etc::SourceList": scratch / "sources.list", "Etc::SourceParts": "/dev/null",
                "State::Lists": scratch / "lists", "Cache": scratch}
    apt = ["apt-get", "-qq", *(f"-oDir::{name}={value}" for name, value in settings.items())]
    output_of([*apt, "update"])
    return apt
