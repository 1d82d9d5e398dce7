"""Word to the hosts of a free-text order.

Dawn never waits for the ruling, since a late dawn would show that such an order was sent.
"""

from collections.abc import Sequence
from typing import Any

from games.core import hooks
from games.core.locked_game import LockedGame
from games.play.orders.waiting_orders import unanswered
from rules_engine.abilities.by_hand import ByHand
from rules_engine.game.events import Event, Ordered, Visited


def follow_step(locked: LockedGame, events: Sequence[Event], **_: Any) -> None:
    for event in events:
        if isinstance(event, Ordered) and event.order.ability == ByHand.id and event.order.targets:
            _tell_hosts(locked, "An order waits for your ruling.")
    settled = {e.order.ability for e in events if isinstance(e, Visited) and e.outcome == "made"}
    if ByHand.id in settled and unanswered(locked):
        _tell_hosts(locked, "Orders have been carried out, and one still waits for your ruling.")


def _tell_hosts(locked: LockedGame, text: str) -> None:
    hooks.needs_host.send(None, locked=locked, text=text, moderators_only=True)
