from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import Effects, Kill
from rules_engine.game.state import State
from rules_engine.game.step import Step


class TakeAlong(Ability):
    id = "take_along"
    label = "If voted out, kill"
    verb = "swore revenge on"
    timing = "day"
    kind = "killing"
    standing = True
    note = (
        "This is secret, and counts only if you are voted out today. With no order, one of your"
        " voters is drawn."
    )
    reasons: ClassVar = {
        "vengeance": "{by} does not go alone, and takes {seat} along.",
        "died_vengeance": "{seat} was killed by the vengeful {by}.",
    }
    card = (
        "{By_day} you {may} name one player in secret, who dies with you if you are voted out that"
        " {day}. If you name nobody and do not pass, one of your voters is drawn."
    )

    def may_pass(self, state: State) -> bool:
        return True

    def on_elimination(self, step: Step, seat: int) -> Effects:
        state = step.state
        order = next((o for o in state.orders if (o.seat, o.ability) == (seat, self.id)), None)
        if order and not order.targets:
            return []
        if order and state.seats[order.target].alive:
            target = order.target
        else:
            enemies = set(state.living) - set(state.team(seat))
            voters = sorted(by for by, on in state.votes if on == seat and by in enemies)
            if not voters:
                return []
            target = step.draw(self.id, voters, seat)
        step.emit(events.Announced(PUBLIC, "vengeance", target, (seat,)))
        return [Kill(target, "vengeance", (seat,))]
