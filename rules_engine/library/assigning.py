"""A deal in which the host says who gets some or all of the roles."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate

from rules_engine.dealing import Deal, Dealer
from rules_engine.game.draws import draw
from rules_engine.line_ups import tables
from rules_engine.rules.faults import UnplayableError
from rules_engine.text.words import counted, listed

_STEPS = 2**64


def assigned_deal(dealer: Dealer, picks: Sequence[str | None], seed: str) -> Deal:
    """`picks` has a role's id for each seat, or None for any of the cards left over.

    Where the setup has dice, the picks rule out the line-ups that do not hold them. No draw is
    listed, since such a deal has no proof.
    """
    wanted = Counter(role for role in picks if role)
    fitting = [
        (line_up, unseen, chance * (deck.count(unseen) if unseen else 1))
        for deck, chance in sorted(dealer.chances().items())
        for line_up, unseen in tables(dealer.rules, deck)
        if wanted <= Counter(line_up)
    ]
    if not fitting:
        raise UnplayableError(*_misfits(dealer, wanted))
    bounds = list(accumulate(chance for *_, chance in fitting))
    point = bounds[-1] * Fraction(draw(seed, "deal", "line-up", None, 0, _STEPS), _STEPS)
    line_up, unseen, _ = fitting[bisect_right(bounds, point)]
    left = sorted((Counter(line_up) - wanted).elements())
    dealt = [
        role or left.pop(draw(seed, "deal", "seat", None, seat, len(left)))
        for seat, role in enumerate(picks)
    ]
    return Deal(dealt, [], unseen)


def most_of_each(dealer: Dealer) -> Counter[str]:
    """How many of each role one deal can hold."""
    most: Counter[str] = Counter()
    for line_up in dealer.line_ups:
        most |= Counter(line_up)
    return most


def _misfits(dealer: Dealer, wanted: Counter[str]) -> list[str]:
    most, roles = most_of_each(dealer), dealer.rules.roles
    if not wanted.keys() <= most.keys():
        return ["one of those roles is not in the setup"]
    too_many = [
        f"{roles[role].name} is given to {counted(count, 'seat')}, but the setup has {most[role]}"
        for role, count in wanted.items()
        if count > most[role]
    ]
    together = listed(f"{count} {roles[role].name}" for role, count in wanted.items())
    return too_many or [f"no line-up of this setup holds {together} together"]
