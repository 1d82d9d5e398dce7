"""Word to the hosts of a free-text order.

Dawn never waits for the ruling, since a late dawn would show that such an order was sent.
"""

from collections.abc import Sequence
from typing import Any

from games.actions import hooks
from games.actions.write import Write
from games.queries.by_hand import unanswered
from rules_engine.abilities.by_hand import ByHand
from rules_engine.game.events import Event, Ordered, Visited


def follow_step(write: Write, events: Sequence[Event], **_: Any) -> None:
    for event in events:
        if isinstance(event, Ordered) and event.order.ability == ByHand.id and event.order.targets:
            _tell_hosts(write, "An order waits for your ruling.")
    settled = {e.order.ability for e in events if isinstance(e, Visited) and e.outcome == "made"}
    if ByHand.id in settled and unanswered(write):
        _tell_hosts(write, "Orders have been carried out, and one still waits for your ruling.")


def _tell_hosts(write: Write, text: str) -> None:
    hooks.needs_host.send(None, write=write, text=text, moderators_only=True)
