from rules_engine.abilities.base import Ability, Effect
from rules_engine.game import events
from rules_engine.game.audience import PUBLIC, only
from rules_engine.game.state import Order, State
from rules_engine.game.turn import Turn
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

    def use(self, turn: Turn, order: Order) -> Effect:
        state, ghost = turn.state, order.seat
        turn.change(ghost, sat_out=True)
        state.votes = [vote for vote in state.votes if vote[0] != ghost]
        turn.emit(events.SatOut(PUBLIC, ghost))
        turn.emit(events.KillersShown(only(ghost), ghost, tuple(state.killers())))
        return Effect()
