import argparse
import signal
import sys
from collections.abc import Callable, Iterable

from benchmarks import (
    crowding,
    engine,
    fan_out,
    footprint,
    history,
    lateness,
    mash,
    pages,
    rush,
    seats,
    sweeps,
    votes,
    workers,
)
from benchmarks.rows import Row
from benchmarks.stage import Stage, stage

PARTS: dict[str, Callable[[Stage], Iterable[Row]]] = {
    "engine": engine.measure,
    "pages": pages.measure,
    "history": history.measure,
    "seats": seats.measure,
    "votes": votes.measure,
    "fan-out": fan_out.measure,
    "sweeps": sweeps.measure,
    "workers": workers.measure,
    "lateness": lateness.measure,
    "footprint": footprint.measure,
    "crowding": crowding.measure,
    "rush": rush.measure,
    "mash": mash.measure,
}


def main() -> int:
    parser = argparse.ArgumentParser("benchmarks", description="Exits 1 if a target is missed.")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    wanted = parser.parse_args().parts or list(PARTS)
    if unknown := [name for name in wanted if name not in PARTS]:
        parser.error(f"there is no part called {unknown[0]}")
    # So that being told to stop also stops the servers that it started.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    missed = 0
    with stage() as services:
        for name in wanted:
            print(f"\n{name}", flush=True)
            for row in PARTS[name](services):
                print(row, flush=True)
                missed += not row.met
    print(f"\nTargets missed: {missed}")
    return int(missed > 0)


sys.exit(main())
