"""From a setup to roles in seat order."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any, NamedTuple

from rules_engine.cautions import warnings
from rules_engine.game.audience import HOSTS
from rules_engine.game.draws import draw
from rules_engine.game.events import Drew
from rules_engine.library.files import with_id_keys
from rules_engine.library.formats import format_warnings
from rules_engine.library.role_book import RoleBook
from rules_engine.library.rulesets import house_rules
from rules_engine.library.shipped import ruleset
from rules_engine.line_ups import MAX_SEATS, deck_faults, may_be_unseen
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.roles import Role
from rules_engine.rules.setup import Setup
from rules_engine.text.words import listed

# Every possible deal is checked before a setup is accepted, so their number needs a bound.
MAX_OUTCOMES = 20_000
MAX_KINDS = 200


class Deal(NamedTuple):
    line_up: list[str]
    draws: list[Drew]
    # The card that an extra hand leaves over, which `start` needs too.
    unseen: str | None = None


class Dealer:
    """A setup that is known to deal only playable games. Raises `UnplayableError` otherwise."""

    def __init__(
        self, setup: Setup, options: Mapping[str, Any] | None = None, *, budget: int | None = None
    ) -> None:
        """`budget` is the most seats to check, over all deals together."""
        self.setup, self._budget = setup, budget
        base = ruleset(setup.ruleset)
        if len(setup.roles) > MAX_SEATS + 1:
            raise UnplayableError(f"a game has at most {MAX_SEATS} players, not {len(setup.roles)}")
        if len(set(setup.named_roles())) > MAX_KINDS:
            raise UnplayableError(f"a setup can name at most {MAX_KINDS} different roles")
        faults: list[str] = []
        try:
            house = house_rules(base.options, with_id_keys(setup.options) | dict(options or {}))
        except UnplayableError as error:
            # The roles are judged by the usual house rules, so that every fault shows at once.
            house, faults = base.options, list(error.faults)
        self._book = book = RoleBook(base, house, setup)
        faults += book.faults(setup.named_roles())
        self._ids = book.readable(setup.named_roles())
        self.rules = book.rules(self._ids.values())
        try:
            self.line_ups = self._line_ups()
        except UnplayableError as error:
            raise UnplayableError(*faults, *error.faults) from None
        if faults := [*faults, *self._deal_faults()]:
            raise UnplayableError(*faults)
        self.seats = len(self.line_ups[0]) - self.rules.options.extra_hand

    @cached_property
    def announced(self) -> "Dealer":
        """For listing its roles to players: one with a false card is counted as that card."""
        if not self.rules.has_masks:
            return self
        told, card = copy(self), self.rules.card
        told.rules = self.rules.announced
        told.line_ups = sorted({tuple(sorted(map(card, roles))) for roles in self.line_ups})
        told._ids = {typed: card(id_) for typed, id_ in self._ids.items()}
        return told

    @cached_property
    def warnings(self) -> list[str]:
        return [*warnings(self.rules, self.line_ups), *self.replaced_roles]

    @property
    def replaced_roles(self) -> list[str]:
        """The part of `warnings` that costs nothing to find."""
        return [*self._book.replacements(), *format_warnings(self.setup)]

    @cached_property
    def slips(self) -> list[str]:
        """Faults that bar a new game. One that already holds this setup goes on with it."""
        return [*self._book.doubts(), *self._idle_fills()]

    def _idle_fills(self) -> Iterator[str]:
        """Each `fill` role that no deal adds: its number is easily read as a count."""
        idle = {typed: size for typed, size in self.setup.fill.items() if size}
        for rolled in self._outcomes() if idle else ():
            for typed, added in self._fills(rolled):
                if added:
                    idle.pop(typed, None)
            if not idle:
                break
        for typed, size in idle.items():
            side = self.rules.sides[self.role(typed).side]
            yield (
                f'filling never adds "{typed}": {size} is the size of its whole side, and the'
                f" {side.name} has that many seats already; to deal a set number, list it with the"
                " roles that are always dealt"
            )

    def role(self, typed: str) -> Role:
        """One of the setup's `named_roles`."""
        return self.rules.roles[self._ids[typed]]

    def chances(self) -> dict[tuple[str, ...], Fraction]:
        """How likely each of `line_ups` is."""
        so_far: dict[tuple[tuple[str, ...], int], Fraction] = {((), 0): Fraction(1)}
        for roll in self.setup.rolls:
            following: dict[tuple[tuple[str, ...], int], Fraction] = defaultdict(Fraction)
            for (rolled, previous), chance in so_far.items():
                count = roll.dice_after(previous)
                for dice in combinations_with_replacement(range(1, roll.sides + 1), count):
                    ways = factorial(count) // prod(map(factorial, Counter(dice).values()))
                    roles = roll.read(dice)
                    outcome = (tuple(sorted((*rolled, *roles))), len(roles))
                    following[outcome] += chance * ways / roll.sides**count
            so_far = following
        found: dict[tuple[str, ...], Fraction] = defaultdict(Fraction)
        for (rolled, _), chance in so_far.items():
            found[tuple(sorted(self._filled(rolled)))] += chance
        return dict(found)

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

    def _filled(self, rolled: Sequence[str]) -> list[str]:
        roles = [self._ids[typed] for typed in (*self.setup.roles, *rolled)]
        for typed, added in self._fills(rolled):
            roles += [self._ids[typed]] * added
        return roles

    def _fills(self, rolled: Sequence[str]) -> Iterator[tuple[str, int]]:
        """How many seats each `fill` role takes."""
        roles, ids = self.rules.roles, self._ids
        sides = [roles[ids[typed]].side for typed in (*self.setup.roles, *rolled)]
        for typed, size in self.setup.fill.items():
            side = roles[ids[typed]].side
            added = max(0, size - sides.count(side))
            sides += [side] * added
            yield typed, added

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

    def _line_ups(self) -> list[tuple[str, ...]]:
        """Leaves out those with a role that cannot be read, which is a fault already."""
        known, always = self._ids.keys(), {*self.setup.roles, *self.setup.fill}
        readable = [rolled for rolled in self._outcomes() if known >= always.union(rolled)]
        if self._budget is not None and self._cost(readable) > self._budget:
            raise UnplayableError(
                f"its {len(readable):,} possible deals are too many to check at this size;"
                " use fewer dice or outcomes"
            )
        return sorted({tuple(sorted(self._filled(rolled))) for rolled in readable})

    def _cost(self, outcomes: list[tuple[str, ...]]) -> int:
        """A little over the seats that checking looks at. An extra hand tries each card unseen."""
        fill, sizes = self.setup.fill, (len(self.setup.roles) + len(rolled) for rolled in outcomes)
        return sum(
            (size + len(fill) + sum(fill.values()))
            * (size + len(fill) if self.rules.options.extra_hand else 1)
            for size in sizes
        )

    def _deal_faults(self) -> Iterator[str]:
        sizes = sorted({len(line_up) for line_up in self.line_ups})
        if len(sizes) > 1:
            yield f"the dice can deal {listed(map(str, sizes), 'or')} roles, not one number"
        found: dict[str, list[tuple[str, ...]]] = {}
        for roles in self.line_ups:
            for fault in deck_faults(self.rules, roles):
                found.setdefault(fault, []).append(roles)
        for fault, line_ups in found.items():
            if len(line_ups) == len(self.line_ups):
                yield fault
            else:
                counts = Counter(self.rules.roles[role].name for role in line_ups[0])
                yield f"{fault} (when the deal is {listed(f'{n} {r}' for r, n in counts.items())})"


class EmptyDealer(Dealer):
    """The rules of a game that has no roles yet. Only its house rules are checked."""

    @cached_property
    def warnings(self) -> list[str]:
        return []

    def _deal_faults(self) -> Iterator[str]:
        return iter(())


def setup_faults(
    setup: Setup, options: Mapping[str, Any] | None = None, *, budget: int | None = None
) -> list[str]:
    """Every reason why some deal of this setup could not be played; empty if all can."""
    try:
        return Dealer(setup, options, budget=budget).slips
    except UnplayableError as error:
        return list(error.faults)
