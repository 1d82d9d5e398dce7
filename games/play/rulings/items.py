"""An item that a host makes up in the course of a game."""

from django.utils.text import capfirst

from games.core.lock import Move
from games.core.refusals import FieldError
from games.play.orders.ruled_orders import HELD_FROM_NOW, hold_every_night, needs_holds
from games.play.rulings.desk import make_ruling
from games.play.rulings.repairs import repairing
from rules_engine import Ruling, UnplayableError
from rules_engine.library.new_items import with_item
from rules_engine.rules.additions import OwnItem, OwnPower
from rules_engine.rules.setup import Setup


def make_and_give(
    move: Move,
    seat: int,
    item: OwnItem,
    new_power: OwnPower | None = None,
    *,
    at_once: bool = False,
    agreed: str | None = None,
) -> str:
    """Returns what to tell the host. The item is stored only if the ruling is."""
    with repairing(move) as locked:
        setup = Setup.model_validate(locked.game.setup)
        try:
            locked.state, kind = with_item(locked.state, item, setup, new_power)
        except UnplayableError as error:
            raise FieldError("power", f"{capfirst(error.faults[0].rpartition(': ')[2])}.") from None
        starts_holds = needs_holds(locked, [locked.state.rules.items[kind].power])
        ruling = Ruling("give_item", seat, item=kind, at_once=at_once)
        done = make_ruling(locked, ruling, agreed, warnings=[HELD_FROM_NOW] * starts_holds)
        if starts_holds and locked.game.running:
            hold_every_night(locked)
        return done
