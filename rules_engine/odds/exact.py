"""Exact odds under random play, for a town and one gang with no powers between them."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import cache

from rules_engine.dealing import Dealer
from rules_engine.endings import find_ending
from rules_engine.game.state import State
from rules_engine.line_ups import seated
from rules_engine.odds.figures import Odds, winner_names
from rules_engine.odds.lylo import in_lylo, kills_at_night, opens_with_a_kill
from rules_engine.rules.ruleset import Ruleset

# All that a role can have and still change nothing when nobody has a power.
_HARMLESS = {
    *("name", "known_as", "flavour", "side", "vanilla", "counts", "inspects_as"),
    *("leader", "succeeds", "chats", "encrypts"),
}

# The living town and mafia, and whether a day has yet opened in LyLo.
Position = tuple[int, int, bool]
Chances = dict[Position, Fraction]


def exact_odds(dealer: Dealer) -> Odds | None:
    """None where powers or house rules need the games to be played."""
    rules = dealer.rules
    if not _is_plain(rules):
        return None
    walk = _Walk(rules)
    positions: Chances = defaultdict(Fraction)
    for line_up, chance in dealer.chances().items():
        town = sum(map(rules.is_town, line_up))
        positions[town, len(line_up) - town, False] += chance
    if opens_with_a_kill(rules):
        positions = walk.night(positions)
    while positions:
        positions = walk.day(positions)
        if kills_at_night(rules):
            positions = walk.night(positions)
    names = winner_names(rules)
    return Odds(
        bots="random",
        wins={side: walk.wins[side] for side in names if side in rules.sides},
        names=names,
        days=dict(walk.days),
        lylo=dict(walk.lylo),
        worst_lylo=min(walk.lylo, default=None),
    )


def _is_plain(rules: Ruleset) -> bool:
    house = rules.options
    if house.rounds or house.extra_hand or house.eliminations > 1 or house.endings == "host":
        return False
    # The lot's victim could then leave the others a vote short of a majority.
    if house.at_deadline == "nobody" and not house.self_votes:
        return False
    return sorted(side.kind for side in rules.sides.values()) == ["gang", "town"] and all(
        set(role.model_dump(exclude_defaults=True)) <= _HARMLESS for role in rules.roles.values()
    )


class _Walk:
    """Every table that a game can reach, a phase at a time. The engine says which have ended."""

    def __init__(self, rules: Ruleset) -> None:
        self.number = 0
        self.wins: dict[str, Fraction] = defaultdict(Fraction)
        self.days: dict[int, Fraction] = defaultdict(Fraction)
        self.lylo: dict[int, Fraction] = defaultdict(Fraction)
        self._rules = rules
        self._town = next(role for role in rules.roles if rules.is_town(role))
        self._mafia = next(role for role in rules.roles if rules.gangs[role])
        self._seated = cache(self._seat)

    def day(self, positions: Chances) -> Chances:
        self.number += 1
        after = []
        for (town, mafia, seen), chance in positions.items():
            now = in_lylo(self._seated(town, mafia))
            if now and not seen:
                self.lylo[self.number] += chance
            after.append(((town - 1, mafia, seen or now), chance * town / (town + mafia)))
            after.append(((town, mafia - 1, seen or now), chance * mafia / (town + mafia)))
        return self._going_on(after)

    def night(self, positions: Chances) -> Chances:
        return self._going_on(((t - 1, m, seen), p) for (t, m, seen), p in positions.items())

    def _going_on(self, positions: Iterable[tuple[Position, Fraction]]) -> Chances:
        open_: Chances = defaultdict(Fraction)
        for position, chance in positions:
            if ending := find_ending(self._seated(*position[:2])):
                self.wins[ending.side or ending.kind] += chance
                self.days[self.number] += chance
            else:
                open_[position] += chance
        return open_

    def _seat(self, town: int, mafia: int) -> State:
        return seated(self._rules, [self._town] * town + [self._mafia] * mafia)
