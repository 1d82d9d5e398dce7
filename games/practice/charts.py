"""The shapes of the odds charts. Widths are percentages, so a chart fits any screen."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil

from rules_engine.odds import Odds
from rules_engine.odds.figures import Share

# In pixels: the tallest column, and the line that the columns stand on.
TALLEST = 120
FLOOR = 140
# More columns than this leave no room on a phone for a figure over each.
MOST_LABELLED = 9
LONGEST_FRACTION = 24


@dataclass(frozen=True, slots=True)
class Bar:
    name: str
    tone: str
    share: str
    note: str
    interval: tuple[str, str] | None


@dataclass(frozen=True, slots=True)
class Column:
    day: int
    share: str
    # Its figure, rounded to fit; empty where there is no room.
    figure: str
    numbered: bool
    left: str
    middle: str
    width: str
    top: int
    height: int


def percent(share: Share, places: int = 1) -> str:
    return f"{float(share):.{places}%}"


def win_bars(odds: Odds) -> list[Bar]:
    bars = []
    for key, share in odds.wins.items():
        if odds.exact:
            note = f"exactly {share}" if len(str(share)) <= LONGEST_FRACTION else "exact"
            interval = None
        else:
            low, high = interval = percent(odds.intervals[key][0]), percent(odds.intervals[key][1])
            note = f"{low} to {high}"
        tone = key if key in ("town", "mafia") else "other"
        bars.append(Bar(odds.names[key], tone, percent(share), note, interval))
    return bars


def columns(shares: Mapping[int, Share], last_day: int) -> list[Column]:
    """One for each day up to `last_day`, so that two charts can share their axis."""
    days = range(0 if 0 in shares else 1, last_day + 1)
    step, most = 1 / len(days), max(shares.values(), default=1)
    found = []
    for place, day in enumerate(days):
        share = shares.get(day, 0)
        height = ceil(TALLEST * share / most)
        figure = percent(share, 0) if share >= 0.005 else "<1%"
        found.append(
            Column(
                day=day,
                share=percent(share),
                figure=figure if share and (len(days) <= MOST_LABELLED or share == most) else "",
                numbered=day % ceil(len(days) / 12) == 0,
                left=percent((place + 0.1) * step, 2),
                middle=percent((place + 0.5) * step, 2),
                width=percent(0.8 * step, 2),
                top=FLOOR - height,
                height=height,
            )
        )
    return found
