from collections.abc import Sequence

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Notify
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Neighborize(Ability):
    id = "neighborize"
    label = "Invite to your chat"
    verb = "opened their chat to"
    good_for = "enlist"
    kind = "other"
    card = (
        "{At_night} you {may} invite one player into a private chat with you and all your earlier"
        " guests. They can read what was said before, and nobody learns anyone's side."
    )

    def act(self, night: Night, order: Order) -> Effects:
        joined = night.state.seats[order.target].under("neighbor")
        if order.target != order.seat and all(chat.by != order.seat for chat in joined):
            night.step.attach(order.target, "neighbor", order.seat)
            yield Notify(order.target, self.id, "invited", order.seat)

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return f"{target} has invited you into a private chat."
