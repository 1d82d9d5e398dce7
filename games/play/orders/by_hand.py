"""Word to the hosts of a free-text order in a game of the first release, which keeps its rules.

Dawn never waits for the ruling there. In later games it is an order like any in `ruled_orders`.
"""

from collections.abc import Sequence
from typing import Any

from games.core import hooks
from games.core.locked_game import LockedGame
from games.play.orders.waiting_orders import unanswered
from rules_engine.abilities.by_hand import ByHand
from rules_engine.abilities.ruled import how_ruled
from rules_engine.game.events import Event, Ordered, Visited


def follow_step(locked: LockedGame, events: Sequence[Event], **_: Any) -> None:
    for event in events:
        order = event.order if isinstance(event, Ordered) else None
        is_free_text = order and order.ability == ByHand.id and order.targets
        if order and is_free_text and not how_ruled(locked.state, order):
            _tell_hosts(locked, "An order waits for your ruling.")
    settled = {e.order.ability for e in events if isinstance(e, Visited) and e.outcome == "made"}
    if ByHand.id in settled and unanswered(locked):
        _tell_hosts(locked, "Orders have been carried out, and one still waits for your ruling.")


def _tell_hosts(locked: LockedGame, text: str) -> None:
    hooks.needs_host.send(None, locked=locked, text=text, moderators_only=True)
