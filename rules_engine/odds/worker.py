"""A simulation as a process of its own, which gives way to all others and can be killed.

It reads one line of JSON, and writes the odds so far as a line of JSON, about twice a second.
"""

import json
import os
import sys
import time
from itertools import islice

from rules_engine.library.checked import read_dealer
from rules_engine.odds.figures import save_odds
from rules_engine.odds.simulation import estimate, simulate

REPORT_SECONDS = 0.5
NICENESS = 10


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    job = json.loads(sys.stdin.readline())
    dealer, reported = read_dealer(job["source"].encode()), 0.0
    for count in islice(simulate(dealer, job["bots"], job["seed"]), job["games"]):
        if count.games == job["games"] or time.monotonic() - reported > REPORT_SECONDS:
            print(json.dumps(save_odds(estimate(dealer, job["bots"], count))), flush=True)
            reported = time.monotonic()


if __name__ == "__main__":
    main()
