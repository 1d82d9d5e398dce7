"""From a setup to roles in seat order."""

from collections.abc import Iterable, Mapping
from itertools import combinations_with_replacement
from math import comb
from typing import Any, NamedTuple

from rules_engine.cautions import warnings
from rules_engine.game.audience import HOSTS
from rules_engine.game.draws import draw
from rules_engine.game.events import Drew
from rules_engine.library.files import with_id_keys
from rules_engine.library.rulesets import make_rules, role_id, ruleset
from rules_engine.line_ups import MAX_SEATS, deck_faults, may_be_unseen
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.setup import Setup
from rules_engine.text.words import listed

# Every possible deal is checked before a setup is accepted, so their number needs a bound.
MAX_OUTCOMES = 20_000


class Deal(NamedTuple):
    line_up: list[str]
    draws: list[Drew]
    # The card that an extra hand leaves over, which `start` needs too.
    unseen: str | None = None


class Dealer:
    """A setup that is known to deal only playable games. Raises `UnplayableError` otherwise."""

    def __init__(self, setup: Setup, options: Mapping[str, Any] | None = None) -> None:
        self.setup = setup
        base = ruleset(setup.ruleset)
        self._ids = {typed: role_id(base, typed) for typed in dict.fromkeys(setup.named_roles())}
        changes = with_id_keys(setup.options) | dict(options or {})
        self.rules = make_rules(base.id, self._ids.values(), changes)
        self.line_ups = sorted({tuple(sorted(self._filled(rolled))) for rolled in self._outcomes()})
        self.seats = len(self.line_ups[0]) - self.rules.options.extra_hand
        self._check()

    @property
    def warnings(self) -> list[str]:
        return warnings(self.rules, self.line_ups)

    def deal(self, seed: str) -> Deal:
        draws: list[Drew] = []

        def pick(purpose: str, counter: int, size: int) -> int:
            index = draw(seed, "deal", purpose, None, counter, size)
            draws.append(Drew(HOSTS, "deal", purpose, None, counter, size, index))
            return index

        rolled: list[str] = []
        previous = 0
        for number, roll in enumerate(self.setup.rolls):
            count = roll.dice_after(previous)
            roles = roll.read(
                tuple(1 + pick(f"roll {number}", n, roll.sides) for n in range(count))
            )
            rolled += roles
            previous = len(roles)
        deck = sorted(self._filled(rolled))
        unseen = None
        if self.rules.options.extra_hand:
            spare = [role for role in deck if may_be_unseen(self.rules, role)]
            unseen = spare[pick("unseen", 0, len(spare))]
            deck.remove(unseen)
        line_up = [deck.pop(pick("seat", n, len(deck))) for n in range(self.seats)]
        return Deal(line_up, draws, unseen)

    def _filled(self, rolled: Iterable[str]) -> list[str]:
        roles = [self._ids[typed] for typed in (*self.setup.roles, *rolled)]
        for typed, size in self.setup.fill.items():
            side = self.rules.roles[self._ids[typed]].side
            taken = sum(self.rules.roles[role].side == side for role in roles)
            roles += [self._ids[typed]] * (size - taken)
        return roles

    def _outcomes(self) -> set[tuple[str, ...]]:
        """Every list of roles that the dice can give."""
        outcomes: set[tuple[tuple[str, ...], int]] = {((), 0)}
        work = 0
        for roll in self.setup.rolls:
            following = set()
            for so_far, previous in outcomes:
                count = roll.dice_after(previous)
                work += comb(roll.sides + count - 1, count)
                if work > MAX_OUTCOMES:
                    raise UnplayableError(f"the dice have over {MAX_OUTCOMES:,} outcomes to check")
                for dice in combinations_with_replacement(range(1, roll.sides + 1), count):
                    roles = roll.read(dice)
                    if len(so_far) + len(roles) > MAX_SEATS:
                        raise UnplayableError(f"the dice can deal more than {MAX_SEATS} roles")
                    following.add((tuple(sorted((*so_far, *roles))), len(roles)))
            outcomes = following
        return {roles for roles, _ in outcomes}

    def _check(self) -> None:
        sizes = sorted({len(line_up) for line_up in self.line_ups})
        faults = [fault for roles in self.line_ups for fault in deck_faults(self.rules, roles)]
        if len(sizes) > 1:
            faults.insert(
                0, f"the dice can deal {listed(map(str, sizes), 'or')} roles, not one number"
            )
        if faults:
            raise UnplayableError(*dict.fromkeys(faults))
