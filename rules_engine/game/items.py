"""A named item comes or goes. Its holder reads the same words whoever was behind it."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from rules_engine.game import events
from rules_engine.game.audience import HOSTS
from rules_engine.game.state import NOTE, Item, Result, Seat
from rules_engine.game.step import Step


class Parcel(NamedTuple):
    item: Item
    # None if it comes from the host.
    source: int | None
    to: int


def gain(step: Step, parcel: Parcel) -> None:
    state, (item, source, seat) = step.state, parcel
    step.change(seat, items=(*state.seats[seat].items, replace(item, since=state.phases_begun)))
    step.emit(events.ItemGained(HOSTS, seat, item.kind, source))
    _tell(step, seat, "You now hold", item.kind)


def lose(step: Step, seat: int, item: Item) -> None:
    held = list(step.state.seats[seat].items)
    held.remove(item)
    step.change(seat, items=tuple(held))
    _tell(step, seat, "You no longer hold", item.kind)


def _tell(step: Step, seat: int, words: str, kind: str) -> None:
    text = f"{words}: {step.state.rules.items[kind].name}."
    step.tell(seat, Result(NOTE, seat, step.state.phase, text))


def tell_of_undo(step: Step, seat: int, undone: Seat) -> None:
    held, had = step.state.seats[seat].named_items, undone.named_items
    now, then = (Counter(item.kind for item in items) for items in (held, had))
    for kind in sorted((then - now).elements()):
        _tell(step, seat, "You no longer hold", kind)
    for kind in sorted((now - then).elements()):
        _tell(step, seat, "You now hold", kind)
