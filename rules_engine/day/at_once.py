"""A power that is used by day: what can stop it, and what a night's ability does at once."""

from collections.abc import Iterator

from rules_engine.abilities import ABILITIES, Ability
from rules_engine.abilities.ruled import for_the_night, refer_now
from rules_engine.game.audience import HOSTS
from rules_engine.game.effects import Attack, Block, Effect, Mute, Notify, Protect
from rules_engine.game.events import Referred
from rules_engine.game.state import Order, Referral, State
from rules_engine.game.step import Step
from rules_engine.night.provisos import noise, really, unmet, weakness
from rules_engine.night.scene import Night
from rules_engine.resolver import apply
from rules_engine.rules.roles import Power

_SHOT = ABILITIES["day_shoot"]


def use_at_once(step: Step, order: Order) -> None:
    state = step.state
    id_ = really(state, order)
    power = state.true_power(order.seat, id_ or order.ability) or Power(ability=order.ability)
    # A night of this one order, since that is what a night's ability asks its questions of.
    scene = Night(step, [order], set())
    if id_ is None:
        obstacle: tuple[str, int] | None = ("false_card", order.seat)
    else:
        obstacle = _block_on(state, order) or unmet(state, order, power)
    ability = ABILITIES[order.ability]
    if obstacle:
        scene.settle(order, "failed")
        step.trace(obstacle[0], obstacle[1], order.seat)
        if power.ruled:
            ability = ABILITIES[for_the_night(state, order).ability]
            stopped = Referral(order, state.phase, "failed", order.targets, power.ruled)
            step.emit(Referred(HOSTS, stopped, waits=False))
        apply(step, ability.fail(scene, order))
        step.spend(order, made=False)
        return
    if power.ruled:
        step.spend(order, made=True)
        refer_now(step, order, power.ruled)
        apply(step, [*noise(order, power), *weakness(state, order, power)])
        return
    if power.by_day:
        scene.settle(order, "made")
    # Gathered before the use is counted, since a parity cop looks at the use before.
    effects = [
        *noise(order, power),
        *_effects(scene, ability, order),
        *weakness(state, order, power),
    ]
    step.spend(order, made=True)
    apply(step, effects)


def _block_on(state: State, order: Order) -> tuple[str, int] | None:
    # Someone who tries a bomb that they do not hold has no power to be blocked.
    is_power = state.seats[order.seat].power(order.ability) or ABILITIES[order.ability].lent
    if is_power and state.today(order.seat, "hindered") and not _is_strong(state, order):
        return "hindered", order.seat
    return None


def _is_strong(state: State, order: Order) -> bool:
    """A strongman with limits has them by night."""
    role = state.role(order.seat)
    is_unlimited = role.strongman == "always" and state.works(order.seat, "strongman")
    return is_unlimited and ABILITIES[order.ability].kind == "killing"


def _effects(scene: Night, ability: Ability, order: Order) -> Iterator[Effect]:
    step = scene.step
    if isinstance(ability, type(_SHOT)):
        yield from _shot(step, order)
    elif type(ability).use is not Ability.use:
        yield from ability.use(step, order)
    elif ability.id == "mute":
        yield Mute(order.target)
    elif ability.id == "strangle":
        scene.afflict(order.target, "strangled")
    else:
        for effect in ability.resolve(scene, [order]):
            yield from _for_the_day(step, order, effect)
        if ability.id == "poison":
            yield Notify(order.target, ability.id, "poisoned")


def _for_the_day(step: Step, order: Order, effect: Effect) -> Iterator[Effect]:
    match effect:
        case Attack():
            yield from _shot(step, order)
        case Block(seat):
            step.attach(seat, "hindered", order.seat)
        case Protect(seat) if step.rely_on(seat, "macho"):
            step.trace("macho", seat, order.seat)
        case Protect(seat):
            step.attach(seat, "treated", order.seat)
        case _:
            yield effect


def _shot(step: Step, order: Order) -> Iterator[Effect]:
    doctors = step.state.today(order.target, "treated")
    if doctors and not _is_strong(step.state, order):
        step.trace("saved", order.target, doctors[0].by)
    else:
        yield from _SHOT.use(step, order)
