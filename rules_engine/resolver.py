"""The one place where an effect changes the game, whoever made it."""

from collections.abc import Container

from rules_engine import seat_changes
from rules_engine.deaths import bury
from rules_engine.game.effects import (
    Attack,
    Block,
    Effect,
    Effects,
    Give,
    Grant,
    Inform,
    Kill,
    Move,
    Mute,
    Notify,
    Protect,
    Reload,
    SeatChange,
    Spare,
    Take,
    Weigh,
)
from rules_engine.game.state import Item, Result
from rules_engine.game.step import Step
from rules_engine.night.scene import Doom, Night


def apply(
    step: Step, effects: Effects, night: Night | None = None, spared: Container[int] = ()
) -> None:
    """While a night is resolved, deaths wait for its dawn. Otherwise they come at once, together.

    Each effect is applied before the next is asked for, so an ability can see what its last did.
    """
    deaths: list[Kill] = []
    for effect in effects:
        match effect:
            case _ if isinstance(effect, SeatChange):
                _change_seat(step, effect)
            case _ if night:
                _at_night(night, effect)
            case Kill():
                deaths.append(effect)
            case Attack(seat, by):
                deaths.append(Kill(seat, "attack", by))
            case Notify():
                step.tell(effect.seat, _result(step, effect))
            case Mute(seat):
                seat_changes.mute(step, seat)
            case _:
                raise ValueError(f"{type(effect).__name__} works only in a night")
    if deaths:
        bury(step, deaths, spared)


def _change_seat(step: Step, effect: SeatChange) -> None:
    held = step.state.seats[effect.seat]
    match effect:
        case Inform(seat, result):
            step.tell(seat, result)
        case Move():
            seat_changes.move(step, effect)
        case Give(seat, ability, by):
            step.change(seat, items=(*held.items, Item(ability, by, step.state.phases_begun)))
        case Take(seat, ability):
            seat_changes.take(step, seat, ability)
        case Grant():
            seat_changes.grant(step, effect)
        case Reload():
            seat_changes.reload(step, effect)
        case Weigh():
            seat_changes.weigh(step, effect)


def _at_night(night: Night, effect: Effect) -> None:
    match effect:
        case Attack():
            night.attack(effect)
        case Kill(seat, cause, by, preventable):
            night.doom(Doom(seat, cause, by, preventable))
        case Protect():
            night.protect(effect)
        case Spare(seat, by):
            night.spare(seat, by)
        case Block(seat, robs):
            night.blocked.add(seat)
            night.blocks.append(seat)
            night.robbed.update([seat] if robs else [])
            night.step.mark(seat, "robbed" if robs else "blocked")
        case Mute(seat):
            night.afflict(seat, "muted")
        case Notify():
            night.notices.append((effect.seat, _result(night.step, effect)))


def _result(step: Step, notice: Notify) -> Result:
    about = notice.seat if notice.about is None else notice.about
    return Result(notice.ability, about, step.state.phase, notice.finding)
