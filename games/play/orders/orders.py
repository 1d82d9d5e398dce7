"""Night orders and powers, as a player sends them."""

from collections.abc import Sequence

from games.core.lock import Move, require_latest, writing
from games.core.refusals import QuestionError, RepeatedError
from games.core.steps import attempt, store_step
from games.play.votes.votes import require_turn
from rules_engine import Act, View, events, view
from rules_engine.abilities import GANG_KILL, SLEEP
from rules_engine.game.state import Order
from rules_engine.offers import offers
from rules_engine.text.cards import result_text


def act(
    move: Move,
    ability: str,
    targets: Sequence[int] = (),
    carrier: int | None = None,
    *,
    confirmed: bool = False,
    text: str = "",
) -> str:
    """No targets is a pass. Returns what to tell the player."""
    with writing(move) as locked:
        seat = require_turn(locked, move)
        command = Act(seat, ability, tuple(targets), carrier, text)
        outcome = attempt(locked, command)
        offer = next(offer for offer in offers(locked.state, seat) if offer.ability == ability)
        require_latest(locked, move, ability)
        words = offer.label
        if offer.picks:
            words += f": {locked.narrator.order(Order(seat, ability, tuple(targets)))}"
        if not outcome.events:
            raise RepeatedError(f"That order already stands. {words}.")
        if offer.warning and not confirmed:
            raise QuestionError(f"{words}. {offer.warning}")
        store_step(locked, command, outcome)
        if ability == SLEEP:
            return "Sleep well."
        seen = view(locked.state, seat)
        if ability == GANG_KILL and not _stands(seen, seat, targets):
            return f"{words}. That is noted, but it is not your team's standing order."
        if not offer.warning:
            return f"Order sent. {words}."
        learned = (e for e in outcome.events if isinstance(e, events.Learned) and e.seat == seat)
        return " ".join(
            [f"Done. {words}.", *(result_text(e.result, locked.names) for e in learned)]
        )


def _stands(seen: View, seat: int, targets: Sequence[int]) -> bool:
    rivals = [order for order in seen.orders if order.ability == GANG_KILL and order.seat != seat]
    return not rivals or any(kill.targets == tuple(targets) for kill in seen.kills)
