"""What a night or a round would bring if it ended now. For hosts: it tells every secret."""

from dataclasses import dataclass, replace
from typing import Literal

from rules_engine.engine import step
from rules_engine.game import events
from rules_engine.game.commands import Expire
from rules_engine.game.draws import seed_from
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import State

# With this many other seeds, a draw among ten is all but sure to have gone every way.
REHEARSALS = 60


@dataclass(frozen=True, slots=True)
class Foreseen:
    event: events.Event
    # "drawn" if it is a random draw, and "follows" if another draw would have changed it.
    chance: Literal["", "drawn", "follows"] = ""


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
