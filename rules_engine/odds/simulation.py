"""Odds from whole games, which bots play through the real engine."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import count as numbers

from rules_engine.bots import BOTS
from rules_engine.bots.table import BotTable
from rules_engine.dealing import Dealer
from rules_engine.engine import start
from rules_engine.game.draws import seed_from
from rules_engine.game.state import Ending, State
from rules_engine.odds.figures import Odds, interval, winner_names
from rules_engine.odds.lylo import in_lylo, worst_lylo


@dataclass(slots=True)
class Count:
    """How the games so far have gone."""

    games: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    days: Counter[int] = field(default_factory=Counter)
    lylo: Counter[int] = field(default_factory=Counter)
    worst_lylo: int | None = None


def simulate(dealer: Dealer, bots: str, seed: int) -> Iterator[Count]:
    """One running count, after each game, for as long as the caller goes on asking."""
    count = Count()
    on_paper = cache(lambda line_up: worst_lylo(dealer.rules, line_up))
    for number in numbers():
        game_seed = seed_from(seed, number)
        deal = dealer.deal(game_seed)
        state, _ = start(dealer.rules, deal.line_up, game_seed, deal.unseen)
        table = BotTable(state, BOTS[bots], f"{seed} {number}")
        day, lylo = 0, None
        for state in table.play():
            if state.phase.has_votes and state.phase.number > day:
                day = state.phase.number
                lylo = lylo or (day if in_lylo(state) else None)
        count.games += 1
        count.days[day] += 1
        count.lylo.update([lylo] if lylo else [])
        count.wins.update(_winners(table.state, table.state.ending or Ending("draw")))
        worst = (count.worst_lylo, lylo, on_paper(tuple(sorted(deal.line_up))))
        count.worst_lylo = min(filter(None, worst), default=None)
        yield count


def _winners(state: State, ending: Ending) -> set[str]:
    if ending.kind == "lovers":
        return {"lovers"}
    sides = {state.side(seat) for seat in ending.winners}
    return (sides | {ending.side} if ending.side else sides) or {ending.kind}


def estimate(dealer: Dealer, bots: str, count: Count) -> Odds:
    names, games = winner_names(dealer.rules), count.games
    listed = [key for key in names if key in dealer.rules.sides or count.wins[key]]
    return Odds(
        bots=bots,
        wins={key: count.wins[key] / games for key in listed},
        names=names,
        days={day: times / games for day, times in sorted(count.days.items())},
        lylo={day: times / games for day, times in sorted(count.lylo.items())},
        worst_lylo=count.worst_lylo,
        games=games,
        intervals={key: interval(count.wins[key], games) for key in listed},
    )
