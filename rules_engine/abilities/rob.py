from rules_engine.abilities.base import Ability
from rules_engine.game.effects import Block, Effects
from rules_engine.game.state import Order
from rules_engine.night.scene import Night


class Rob(Ability):
    id = "rob"
    label = "Rob"
    verb = "robbed"
    stage = "block"
    kind = "protective"
    acts_first = True
    card = (
        "Before anyone else acts{at_night}, you {may} rob one player of their power. Their action"
        " fails, a priest can be hurt, and one who checks for mafia hears the opposite of the"
        " truth. They are not told."
    )

    def act(self, night: Night, order: Order) -> Effects:
        yield Block(order.target, robs=True)
