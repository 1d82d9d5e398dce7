from rules_engine.abilities.base import Ability, Effect
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.state import Order, State
from rules_engine.game.step import Step
from rules_engine.rules.house_rules import HouseRules


class NameInBlood(Ability):
    id = "name_in_blood"
    label = "Write a name in blood"
    verb = "named"
    timing = "house"

    def warning(self, house: HouseRules) -> str:
        return "Everyone will see the name. It counts as a vote, and you cannot change it."

    def granted(self, state: State, seat: int) -> bool:
        if not (state.house.name_in_blood and seat in state.victims and state.phase.has_votes):
            return False
        return not state.tied and all(writer != seat for writer, _ in state.blood)

    def use(self, step: Step, order: Order) -> Effect:
        step.state.blood += ((order.seat, order.target),)
        step.emit(events.NamedInBlood(PUBLIC, order.seat, order.target))
        return Effect()
