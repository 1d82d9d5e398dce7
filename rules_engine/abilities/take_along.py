from typing import ClassVar

from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import Effects, Kill
from rules_engine.game.state import State
from rules_engine.game.step import Step
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.words import duration


class TakeAlong(Ability):
    id = "take_along"
    label = "If voted out, kill"
    verb = "swore revenge on"
    timing = "day"
    kind = "killing"
    standing = True
    note = "This is secret, and counts only if you are voted out today."
    reasons: ClassVar = {
        "vengeance": "{by} does not go alone, and takes {seat} along.",
        "died_vengeance": "{seat} was killed by the vengeful {by}.",
    }

    def describe(self, power: Power, rules: Ruleset) -> str:
        text = (
            "{By_day} you {may} name one player in secret, who dies with you if you are voted out"
            " that {day}. If you name nobody and do not pass, "
        )
        if power.draws_a_voter:
            return text + "one of your voters is drawn."
        wait = duration(rules.options.last_shot_wait)
        return text + f"play waits after the vote, for {wait} at most, while you choose."

    def may_pass(self, state: State) -> bool:
        return True

    def on_elimination(self, step: Step, seat: int) -> Effects:
        state = step.state
        order = next((o for o in state.orders if (o.seat, o.ability) == (seat, self.id)), None)
        if order and not order.targets:
            return []
        if order and state.seats[order.target].alive:
            target = order.target
        elif not any(power.draws_a_voter for power in state.seats[seat].powers):
            step.owe_last_shot(seat)
            return []
        else:
            enemies = set(state.living) - set(state.team(seat))
            voters = sorted(by for by, on in state.votes if on == seat and by in enemies)
            if not voters:
                return []
            target = step.draw(self.id, voters, seat)
        step.emit(events.Announced(PUBLIC, "vengeance", target, (seat,)))
        return [Kill(target, "vengeance", (seat,))]
