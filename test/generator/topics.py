"""The groups of statements that a run can be limited to."""

import idioms
import lifetimes

TOPICS = {
    "closures": lifetimes.CLOSURES,
    "dangling": lifetimes.DANGLING,
    "bindings": lifetimes.BINDINGS,
    "throws": lifetimes.THROWS,
    "catches": idioms.CATCHES,
    "coroutines": idioms.COROUTINES,
    "packs": idioms.PACKS,
    "gotos": idioms.GOTOS,
    "chains": idioms.CHAINS,
    "ties": idioms.TIES,
    "scopes": idioms.SCOPES,
    "make-on": idioms.MAKE_ON,
    "results": idioms.RESULTS,
    "arguments": idioms.ARGUMENTS,
}
