"""An order that the host rules, in words for the host."""

from rules_engine.game.state import Referral
from rules_engine.text.story import Narrator

_STOPPED = {
    "blocked": "is blocked",
    "failed": "cannot reach its target",
    "dying": "is not made, as its player is killed first",
}


def order_text(narrator: Narrator, referral: Referral) -> str:
    order = referral.order
    return f"{narrator.names[order.seat]}'s order ({referral.power.name}): {narrator.order(order)}."


def fate_text(narrator: Narrator, referral: Referral, *, settled: bool) -> str:
    """Until it is `settled`, another player's order can still change it."""
    if not referral.phase.has_orders:
        return "" if referral.outcome == "made" else "It was stopped."
    parts = []
    if referral.reached != referral.order.targets:
        parts.append(f"is moved to {narrator.everyone(referral.reached)}")
    if referral.outcome != "made":
        parts.append(_STOPPED.get(referral.outcome, "is stopped"))
    fate = " and ".join(parts) or "is neither blocked nor moved"
    return f"{'It' if settled else 'As things stand, it'} {fate}."
