from collections.abc import Sequence
from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Effects, Kill, Notify
from rules_engine.game.state import Finding, Order
from rules_engine.night.scene import Night


class Poison(Ability):
    id = "poison"
    label = "Poison"
    verb = "poisoned"
    stage = "attack"
    kind = "killing"
    lingers = True
    reasons: ClassVar = {
        "cured": "{seat} was cured of poison by {by}.",
        "died_poison": "{seat} died of the poison that {by} gave them earlier.",
    }
    card = (
        "{At_night} you {may} poison one player. They are told {at_dawn}, and die at the end of"
        " the next {night} unless a healer cures them. No doctor can."
    )

    def act(self, night: Night, order: Order) -> Effects:
        if not night.state.seats[order.target].under("poisoned"):
            night.step.attach(order.target, "poisoned", order.seat)
        return ()

    def linger(self, night: Night) -> Effects:
        state, step = night.state, night.step
        healers = {cure.target: cure.seat for cure in reversed(night.made("cure"))}
        for seat in state.living:
            for dose in state.seats[seat].under("poisoned"):
                if seat in healers:
                    step.trace("cured", seat, healers[seat])
                elif dose.since < state.phases_begun:
                    yield Kill(seat, "poison", (dose.by,))
                else:
                    yield Notify(seat, self.id, "poisoned")
                    continue
                step.detach(seat, "poisoned")

    def phrase(self, finding: Finding, target: str, names: Sequence[str]) -> str:
        return (
            "You have been poisoned. Unless you are cured, you will die when orders are next"
            " carried out."
        )
