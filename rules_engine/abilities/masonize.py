from collections.abc import Sequence

from rules_engine.abilities.base import Ability
from rules_engine.circles import MASONS, is_member
from rules_engine.game.effects import Effects, Notify
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Masonize(Ability):
    id = "masonize"
    label = "Invite to the masons"
    verb = "invited to the masons"
    good_for = "enlist"
    kind = "other"
    # After a cult has recruited, and before anyone investigates.
    rank = -1
    card = (
        "{At_night} you {may} invite one player to the masons. If they are town and live through"
        " the {night}, they keep their role and join the Masons chat, where they can read what was"
        " said before. On anyone else it fails, and they are not told."
    )

    def act(self, night: Night, order: Order) -> Effects:
        state, step, target = night.state, night.step, order.target
        if not state.seats[target].alive or target in night.dying():
            step.trace("too_late", target, order.seat)
        elif not state.is_town(target):
            step.trace("not_town", target, order.seat)
        elif not is_member(state, target, MASONS):
            step.attach(target, "mason", order.seat)
            # A role of a setup's own may have this ability without the chat.
            if not is_member(state, order.seat, MASONS):
                step.attach(order.seat, "mason", order.seat)
            yield Notify(target, self.id, "mason")

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return "You have joined the masons, and can talk in their chat."
