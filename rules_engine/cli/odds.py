"""A setup's odds, for a person or as JSON."""

import textwrap
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from rules_engine.bots import BOTS
from rules_engine.dealing import Dealer
from rules_engine.odds import Odds, estimate, exact_odds, simulate
from rules_engine.odds.figures import Share

USUAL_GAMES = 1000
BAR = 40


def work_out(dealer: Dealer, bots: str, games: int | None, seed: int) -> Odds:
    if bots == "random" and games is None and (odds := exact_odds(dealer)):
        return odds
    count = next(islice(simulate(dealer, bots, seed), (games or USUAL_GAMES) - 1, None))
    return estimate(dealer, bots, count)


def summary(odds: Odds, *, full: bool = False) -> dict[str, Any]:
    found: dict[str, Any] = {"exact": odds.exact, "wins": _floats(odds.wins)}
    if not odds.exact:
        found |= {"games": odds.games, "interval": odds.intervals}
    if full:
        found |= {
            "bots": odds.bots,
            "days": _floats(odds.days),
            "lylo": _floats(odds.lylo),
            "worst_lylo": odds.worst_lylo,
        }
    return found


def _floats(shares: Mapping[Any, Share]) -> dict[str, float]:
    return {str(key): float(share) for key, share in shares.items()}


def report(dealer: Dealer, odds: Odds) -> Iterator[str]:
    bot, day = BOTS[odds.bots], "Round" if dealer.rules.options.rounds else "Day"
    basis = "exact" if odds.exact else f"{odds.games:,} games, with 95% intervals"
    yield f"{dealer.setup.name}, {dealer.seats} players: {basis}"
    yield textwrap.fill(f"{bot.name}. {bot.manner}", 80)
    yield "\nWins"
    width = max(len(odds.names[key]) for key in odds.wins)
    for key, share in odds.wins.items():
        note = str(share) if odds.exact else "{:.1%} to {:.1%}".format(*odds.intervals[key])
        yield f"  {odds.names[key]:{width}} {float(share):6.1%}  ({note})"
    yield f"\nLast {day.lower()} of the game ({odds.mean_days:.1f} on average)"
    yield from _bars(day, odds.days)
    if odds.worst_lylo:
        yield f"\nFirst {day.lower()} in LyLo ({day} {odds.worst_lylo} at worst)"
        yield from _bars(day, odds.lylo)


def _bars(day: str, shares: Mapping[int, Share]) -> Iterator[str]:
    for number, share in shares.items():
        yield f"  {day} {number:<2} {float(share):6.1%}  {'#' * round(share * BAR)}".rstrip()
