"""All that a condition can ask. Built from what is public, so that no order can probe a secret."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from rules_engine.advance.plans import Condition
from rules_engine.game import events
from rules_engine.game.state import State
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.roles import flip_label, flipped_role, side_kind

_FILLER = frozenset({"a", "an", "the", "i", "m", "am", "town"})


@dataclass(frozen=True, slots=True)
class Facts:
    alive: tuple[bool, ...]
    # Whom the vote just before this night removed.
    eliminated: tuple[int, ...]
    # The votes as they stood when it closed. None of them, if ballots are secret.
    votes: Mapping[int, int | None]
    # What deaths have shown: "mafia" or "not_mafia", and the role's name where roles flip.
    sides: Mapping[int, str]
    roles: Mapping[int, str]
    # Each seat's latest claim, in its own words.
    claims: Mapping[int, str]


def public_facts(state: State, day: Iterable[events.Event], claims: Mapping[int, str]) -> Facts:
    """`day` is the events of the phase that has just ended."""
    eliminated, votes = [], {}
    for event in day:
        if event.audience.public and isinstance(event, events.VotingClosed):
            votes = dict(event.votes)
        elif isinstance(event, events.Eliminated) and event.seat is not None:
            eliminated.append(event.seat)
    rules = state.rules
    flips = {n: seat.flip for n, seat in enumerate(state.seats) if seat.flip and not seat.alive}
    roles = {seat: role for seat, flip in flips.items() if (role := flipped_role(rules, flip))}
    return Facts(
        alive=tuple(seat.alive for seat in state.seats),
        eliminated=tuple(sorted({seat for seat in eliminated if not state.seats[seat].alive})),
        votes=votes,
        sides=flips | {seat: _reading(rules, flips[seat]) for seat in roles},
        roles={seat: flip_label(rules, role) for seat, role in roles.items()},
        claims=claims,
    )


def _reading(rules: Ruleset, flip: str) -> str:
    if flip in rules.roles:
        return rules.side_flip(flip)
    return "mafia" if side_kind(rules, flip) == "gang" else "not_mafia"


def who_fits(condition: Condition, facts: Facts) -> list[int]:
    """The seats of which the condition's fact is true, in seat order. `unless` is not applied."""
    among: Iterable[int | None]
    if condition.who == "anyone":
        among = range(len(facts.alive))
    else:
        among = facts.eliminated if condition.who == "eliminated" else [condition.who]
    return [seat for seat in among if seat is not None and _is_true(condition, seat, facts)]


def _is_true(condition: Condition, seat: int, facts: Facts) -> bool:
    about = condition.about
    match condition.fact:
        case "alive":
            return facts.alive[seat]
        case "dead":
            return not facts.alive[seat]
        case "eliminated":
            return seat in facts.eliminated
        case "flipped_side":
            return facts.sides.get(seat) == about
        case "flipped_role":
            return seat in facts.roles and role_key(facts.roles[seat]) == role_key(str(about))
        case "claimed":
            return seat in facts.claims and role_key(facts.claims[seat]) == role_key(str(about))
        case "voted":
            return seat in facts.votes and _names(about, facts.votes[seat], facts)


def _names(about: int | str, target: int | None, facts: Facts) -> bool:
    if target is None:
        return about == "nobody"
    return target in facts.eliminated if about == "eliminated" else target == about


def role_key(name: str) -> str:
    """So that "I'm the town doctor" is a claim of Doctor, and "not the doctor" is not."""
    words = re.findall(r"[^\W_]+", name.casefold())
    return "".join(word for word in words if word not in _FILLER) or name.casefold()
