from rules_engine.abilities.base import Ability
from rules_engine.day.arena import open_arena
from rules_engine.game.effects import Effects
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Order, State
from rules_engine.game.step import Step
from rules_engine.night.scene import Night
from rules_engine.rules.roles import Power


class Gladiate(Ability):
    id = "gladiate"
    label = "Send to the arena"
    verb = "sent to the arena"
    good_for = "accuse"
    kind = "other"
    picks = 2
    pick_labels = ("First player", "Second player")
    card = (
        "{At_night} you {may} name two players, and you can be one. The next vote is between them,"
        " and any whom another gladiator names. Nobody is told who chose them. If only one is left"
        " alive, the vote is open as usual."
    )

    def refuse_target(self, state: State, seat: int, power: Power, target: int) -> Refusal | None:
        return None if target == seat else super().refuse_target(state, seat, power, target)

    def act(self, night: Night, order: Order) -> Effects:
        for target in order.targets:
            night.step.mark(target, "challenged")
        return ()

    def use(self, step: Step, order: Order) -> Effects:
        open_arena(step, order.targets)
        return ()
