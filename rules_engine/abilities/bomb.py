from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.effects import Effects, Kill
from rules_engine.game.state import Order, State
from rules_engine.game.step import Step
from rules_engine.rules.house_rules import HouseRules


class Bomb(Ability):
    id = "bomb"
    label = "Bomb"
    verb = "bombed"
    good_for = "kill"
    timing = "day"
    card = "{By_day} you {may} set off your bomb. It kills you and one player of your choice."

    def warning(self, house: HouseRules) -> str:
        text = "If you hold the bomb, you and your target die at once."
        if self.anyone_may_try(house):
            text += " If you do not, you are disqualified: you die alone and cannot win."
        return text

    def anyone_may_try(self, house: HouseRules) -> bool:
        return house.false_bomb != "refused"

    def ends_day(self, state: State, seat: int) -> bool:
        return state.house.false_bomb == "ends_day" and not state.seats[seat].power(self.id)

    def use(self, step: Step, order: Order) -> Effects:
        bomber = order.seat
        if not step.state.seats[bomber].power(self.id):
            step.change(bomber, disqualified=True)
            step.emit(events.Disqualified(PUBLIC, bomber))
            return [Kill(bomber, "disqualified")]
        step.emit(events.Bombed(PUBLIC, bomber, order.target))
        deaths = [Kill(bomber, "own_bomb"), Kill(order.target, "bomb", (bomber,))]
        # The victim's lover dies before the bomber's, which matters when nobody is left.
        deaths += [Kill(p, "grief", (order.target,)) for p in step.state.partners(order.target)]
        return deaths
