"""What is known of a setup's odds, however it was found."""

from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import Any

from rules_engine.rules.ruleset import Ruleset

Share = Fraction | float

# Standard deviations either side of a 95% interval.
Z = 1.959964

_ENDINGS = {"lovers": "Lovers", "nobody": "Nobody", "draw": "Draw"}


@dataclass(frozen=True, slots=True)
class Odds:
    bots: str
    # By side, or by "lovers", "nobody" or "draw". Sides that win together each count the game.
    wins: dict[str, Share]
    names: dict[str, str]
    # By the number of the last day or round that began.
    days: dict[int, Share]
    # By the first day that opened in LyLo. The rest of the games never got there.
    lylo: dict[int, Share]
    worst_lylo: int | None
    # None if the figures are exact.
    games: int | None = None
    intervals: dict[str, tuple[float, float]] = field(default_factory=dict)

    @property
    def exact(self) -> bool:
        return self.games is None

    @property
    def mean_days(self) -> float:
        return float(sum(day * share for day, share in self.days.items()))


def winner_names(rules: Ruleset) -> dict[str, str]:
    """The town first."""
    sides = sorted(rules.sides.items(), key=lambda side: side[1].kind != "town")
    return {id_: side.name for id_, side in sides} | _ENDINGS


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's, which unlike the usual one holds near 0% and 100%."""
    share, pull = wins / games, Z * Z / games
    middle = (share + pull / 2) / (1 + pull)
    reach = Z * sqrt(share * (1 - share) / games + pull / (4 * games)) / (1 + pull)
    return max(0.0, min(share, middle - reach)), min(1.0, max(share, middle + reach))


def save_odds(odds: Odds) -> dict[str, Any]:
    """As JSON values. The wins are pairs, since a database may reorder an object's keys."""
    return {
        "wins": [(key, _saved(share)) for key, share in odds.wins.items()],
        "days": [(day, _saved(share)) for day, share in odds.days.items()],
        "lylo": [(day, _saved(share)) for day, share in odds.lylo.items()],
    } | {key: getattr(odds, key) for key in ("bots", "names", "worst_lylo", "games", "intervals")}


def load_odds(saved: dict[str, Any]) -> Odds:
    shares = {
        part: {
            key: Fraction(share) if isinstance(share, str) else share for key, share in saved[part]
        }
        for part in ("wins", "days", "lylo")
    }
    intervals = {key: (low, high) for key, (low, high) in saved["intervals"].items()}
    fields: dict[str, Any] = saved | shares | {"intervals": intervals}
    return Odds(**fields)


def _saved(share: Share) -> str | float:
    return str(share) if isinstance(share, Fraction) else share
