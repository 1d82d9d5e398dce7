"""The phases still to come, and how long they last."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from rules_engine.game.state import Phase, State
from rules_engine.game.votings import VOTINGS
from rules_engine.moments import is_one_vote
from rules_engine.phases import first_phase, next_phase
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.house_rules import MAX_HOURS, HouseRules


def phases_after(house: HouseRules, phase: Phase | None) -> Iterator[Phase]:
    """Without end. With no phase, from the start of the game."""
    while True:
        phase = next_phase(house, phase) if phase else first_phase(house)
        yield phase


def has_nights(house: HouseRules) -> bool:
    """Or rounds, which take orders too."""
    return house.rounds or not (house.nightless or is_one_vote(house))


def coming_night(house: HouseRules, phase: Phase | None) -> Phase:
    """The next night or round to take orders, not counting `phase` itself.

    Where there are no nights it is Night 1, which never comes.
    """
    if not has_nights(house):
        return Phase("night", 1)
    return next(later for later in phases_after(house, phase) if later.has_orders)


def hours_after_vote(state: State) -> float:
    """What is left of the phase once its running clock is out: the votes that must follow."""
    return VOTINGS[state.voting].leaves * state.house.hours(state.phase.kind, state.phase.number)


def length_options(
    house: HouseRules, which: str, hours: float, now: Phase | None = None
) -> dict[str, Any]:
    """The house rules that give `which` this length: one phase ("day 2"), or every "day".

    The phase that is running `now` keeps the length that it began with.
    """
    kind, _, number = which.partition(" ")
    usual = "night_hours" if kind == "night" else "day_hours"
    extra, options = dict(house.extra_hours), {}
    if number:
        extra[which] = hours - getattr(house, usual)
    else:
        options[usual] = hours
        if now and now.kind == kind:
            extra[str(now)] = house.hours(kind, now.number) - hours
    return {**options, "extra_hours": {phase: more for phase, more in extra.items() if more}}


def with_options(house: HouseRules, options: dict[str, Any]) -> HouseRules:
    try:
        return HouseRules.model_validate(house.model_dump() | options)
    except ValidationError:
        raise UnplayableError(
            f"a phase with a length of its own would last no time, or over {MAX_HOURS} hours"
        ) from None


def with_length(state: State, which: str, hours: float) -> State:
    house = with_options(state.house, length_options(state.house, which, hours, state.phase))
    return replace(state.copy(), rules=state.rules.model_copy(update={"options": house}))
