"""The allocators that a user could preload instead."""

from dataclasses import dataclass
from pathlib import Path

from ..errors import BenchError
from ..process import output_of


@dataclass(frozen=True)
class Peer:
    library: str
    huge_page_settings: tuple[str, ...] = ()

    def command(self, program: Path) -> list[str | Path]:
        return ["env", f"LD_PRELOAD={self.library}", *self.huge_page_settings, program]

    def require_loadable(self, program: Path) -> None:
        """The loader would only warn, and we would time glibc under another name."""
        listing = output_of(["env", "LD_TRACE_LOADED_OBJECTS=1", f"LD_PRELOAD={self.library}",
                             program])
        if f"{self.library} => /" not in listing:
            raise BenchError(f"cannot preload {self.library}; install it, or leave its variants "
                             "out with --variants")


# Of mimalloc, whichever release the system has. tcmalloc has no setting for transparent huge pages.
PEERS = {
    "mimalloc": Peer("libmimalloc.so"),
    "jemalloc": Peer("libjemalloc.so.2"),
    "tcmalloc": Peer("libtcmalloc_minimal.so.4"),
    "mimalloc_huge": Peer("libmimalloc.so", ("MIMALLOC_LARGE_OS_PAGES=1",)),
    "jemalloc_huge": Peer("libjemalloc.so.2", ("MALLOC_CONF=thp:always",)),
}

IN_DEFAULT_SETTINGS = [name for name, peer in PEERS.items() if not peer.huge_page_settings]
