"""The one place where an effect changes the game, whoever made it."""

from rules_engine.deaths import bury
from rules_engine.game.effects import (
    Attack,
    Block,
    Effect,
    Effects,
    Give,
    Inform,
    Kill,
    Move,
    Notify,
    Protect,
    Spare,
    Take,
)
from rules_engine.game.state import Item, Result
from rules_engine.game.step import Step
from rules_engine.night.scene import Doom, Night


def apply(step: Step, effects: Effects, night: Night | None = None) -> None:
    """While a night is resolved, deaths wait for its dawn. Otherwise they come at once, together.

    Each effect is applied before the next is asked for, so an ability can see what its last did.
    """
    deaths: list[Kill] = []
    for effect in effects:
        match effect:
            case Kill() if not night:
                deaths.append(effect)
            case Inform() | Move() | Give() | Take():
                _change_seat(step, effect)
            case _ if night:
                _at_night(night, effect)
            case Attack(seat, by):
                deaths.append(Kill(seat, "attack", by))
            case Notify():
                step.tell(effect.seat, _result(step, effect))
            case _:
                raise ValueError(f"{type(effect).__name__} works only in a night")
    if deaths:
        bury(step, deaths)


def _change_seat(step: Step, effect: Move | Give | Take | Inform) -> None:
    held = step.state.seats[effect.seat]
    match effect:
        case Move(seat, side, by, role):
            step.attach(seat, "recruited", by[0] if by else seat)
            if role:
                step.change_role(seat, role)
            step.change(seat, side=side)
        case Give(seat, ability, by):
            step.change(seat, items=(*held.items, Item(ability, by, step.state.phases_begun)))
        case Take(seat, ability):
            step.change(
                seat,
                powers=tuple(power for power in held.powers if power.ability != ability),
                items=tuple(item for item in held.items if item.ability != ability),
            )
        case Inform(seat, result):
            step.tell(seat, result)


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
            night.robbed.update([seat] if robs else [])
            night.step.mark(seat, "robbed" if robs else "blocked")
        case Notify():
            night.notices.append((effect.seat, _result(night.step, effect)))


def _result(step: Step, notice: Notify) -> Result:
    about = notice.seat if notice.about is None else notice.about
    return Result(notice.ability, about, step.state.phase, notice.finding)
