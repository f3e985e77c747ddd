"""Finds a Python that has matplotlib."""

import importlib.util
import os
import subprocess
import sys

from .errors import BenchError

# Where a distribution's matplotlib goes, whichever python3 comes first on PATH.
SYSTEM_PYTHON = "/usr/bin/python3"


def require_matplotlib() -> None:
    """Returns if this Python has it, and otherwise starts again under the system's."""
    importlib.invalidate_caches()
    if importlib.util.find_spec("matplotlib"):
        return
    probe = [SYSTEM_PYTHON, "-c", "import matplotlib"]
    if os.path.exists(SYSTEM_PYTHON) and subprocess.run(probe, capture_output=True).returncode == 0:
        os.execv(SYSTEM_PYTHON, [SYSTEM_PYTHON, *sys.argv])
    raise BenchError(f"{sys.executable} has no matplotlib; install it (Debian: python3-matplotlib)")
