"""What a night, a round or a held dusk would bring now. For hosts: it tells every secret."""

from dataclasses import dataclass, replace
from typing import Literal

from rules_engine.engine import step
from rules_engine.game import events
from rules_engine.game.commands import Expire
from rules_engine.game.draws import seed_from
from rules_engine.game.refusals import Refusal
from rules_engine.game.rulings import Ruling
from rules_engine.game.state import State
from rules_engine.host.checks import obstacle

# With this many other seeds, a draw among ten is all but sure to have gone every way.
REHEARSALS = 60


@dataclass(frozen=True, slots=True)
class Foreseen:
    event: events.Event
    # "drawn" if it is a random draw, and "follows" if another draw would have changed it.
    chance: Literal["", "drawn", "follows"] = ""


@dataclass(frozen=True, slots=True)
class Pending:
    ruling: Ruling
    # Why it will not be carried out, as things stand.
    fault: str = ""


def pending_rulings(state: State) -> list[Pending]:
    faults = {
        event.ruling: event.why
        for event in (_ending(state) if state.rulings else ())
        if isinstance(event, events.RulingLapsed) and event.why != Refusal.ENDED_FIRST.message
    }
    faults |= {r: why.message for r in state.rulings if (why := obstacle(state, r))}
    return [Pending(ruling, faults.get(ruling, "")) for ruling in state.rulings]


def preview(state: State) -> list[Foreseen]:
    """The draws are the game's own, so dawn brings just this unless an order or a vote changes."""
    happened = _ending(state)
    certain = set(happened)
    if any(isinstance(event, events.Drew) for event in happened):
        for number in range(REHEARSALS):
            certain &= set(_ending(replace(state, seed=seed_from(number))))
    return [
        Foreseen(event, "drawn" if _is_drawn(event) else "" if event in certain else "follows")
        for event in happened
    ]


def _ending(state: State) -> list[events.Event]:
    outcome = step(state, Expire())
    return [] if isinstance(outcome, Refusal) else outcome.events


def _is_drawn(event: events.Event) -> bool:
    if isinstance(event, events.TieBroken):
        return event.by == "random"
    return isinstance(event, events.Visited) and event.random
