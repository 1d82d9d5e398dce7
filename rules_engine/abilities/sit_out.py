from rules_engine.abilities.base import Ability
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.effects import Effects
from rules_engine.game.state import Order, State
from rules_engine.game.step import Step
from rules_engine.rules.house_rules import HouseRules


class SitOut(Ability):
    id = "sit_out"
    label = "Sit out"
    verb = "sat out"
    timing = "house"
    picks = 0

    def warning(self, house: HouseRules) -> str:
        return "You will learn who the killers are, and can never vote or post in this game again."

    def granted(self, state: State, seat: int) -> bool:
        return state.is_ghost(seat)

    def use(self, step: Step, order: Order) -> Effects:
        state, ghost = step.state, order.seat
        step.change(ghost, sat_out=True)
        state.votes = [vote for vote in state.votes if vote[0] != ghost]
        step.emit(events.SatOut(PUBLIC, ghost))
        step.emit(events.KillersShown(only(ghost), ghost, tuple(state.killers())))
        return ()
