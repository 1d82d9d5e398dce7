"""The abilities that a seat can use now. Forms are drawn from these, and orders checked by them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from rules_engine.abilities import ABILITIES, GANG_KILL, Ability
from rules_engine.abilities.base import Timing
from rules_engine.abilities.items import pass_ability_id
from rules_engine.abilities.last_shot import LAST_SHOT
from rules_engine.abilities.own import AT_ONCE
from rules_engine.backups import is_dormant, waiting
from rules_engine.day.voters import refuse_voter
from rules_engine.game.commands import Act
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Order, State
from rules_engine.moments import is_one_vote, variants
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.words import one_line

_EITHER_OR = "You have one action a night: this order replaces your other one."
_GANG_KILL = Power(ability=GANG_KILL)


@dataclass(frozen=True, slots=True)
class Offer:
    ability: str
    label: str
    picks: int
    targets: tuple[int, ...]
    may_pass: bool
    carriers: tuple[int, ...]
    shots_left: int | None
    # Set when the act takes effect at once; the player confirms it first.
    warning: str
    # The clock that this decision has to itself, if any.
    clock: str | None
    # The night waits for "night" and "first_night" offers. The others are up to the player.
    timing: Timing = "night"
    note: str = ""
    # Its only target is the seat itself, so there is nothing to choose but whether to use it.
    on_self: bool = False
    # What to call each of several picks.
    pick_labels: tuple[str, ...] = ()
    # If set, an order that is not a pass needs a text of at most this many characters.
    text_limit: int = 0
    text_label: str = ""
    # The seat has one action a night, so this order replaces its other one.
    either_or: bool = False
    # If set, the text must be one of these.
    choices: tuple[str, ...] = ()
    # No night waits for it.
    optional: bool = False


def role_powers(rules: Ruleset, role_id: str) -> tuple[Power, ...]:
    return (*rules.roles[role_id].powers, *_gang_powers(rules, rules.gangs[role_id]))


def _gang_powers(rules: Ruleset, gang: str | None) -> list[Power]:
    kills = gang and rules.sides[gang].kills and not rules.options.nightless
    return [_GANG_KILL] if kills else []


def own_powers(state: State, seat: int) -> Sequence[Power]:
    """As the variants in play shape them."""
    powers: Sequence[Power] = state.seats[seat].powers
    for variant in variants(state.house):
        powers = [variant.shape_power(state, power) for power in powers]
    return powers


def _seat_powers(state: State, seat: int) -> list[Power]:
    """Its own, its gang's kill, and what it has been given."""
    powers = [*own_powers(state, seat), *_gang_powers(state.rules, state.gang(seat))]
    if items := state.seats[seat].items:
        gifts = Counter(item.ability for item in items if not item.kind)
        powers += [Power(ability=id_, shots=count) for id_, count in sorted(gifts.items())]
        powers += _item_powers(state, seat)
    return powers


def _item_powers(state: State, seat: int) -> list[Power]:
    """Using and passing its named items. Copies of one item share a form."""
    held = state.seats[seat]
    powers: dict[str, Power] = {}
    for item in held.named_items:
        if (power := item.power) and power.ability not in powers:
            if power.shots:
                # Shots are counted against the seat's uses, some of which were of other copies.
                copies = (i.power for i in held.items if i.power and i.ability == power.ability)
                used = sum(use.ability == power.ability for use in held.uses)
                shots = used + sum(each.shots or 0 for each in copies)
                power = power.model_copy(update={"shots": shots})
            powers[power.ability] = power
    kinds = (state.rules.items[item.kind] for item in held.named_items)
    passes = dict.fromkeys(pass_ability_id(k.name, state.house) for k in kinds if k.passable)
    return [*powers.values(), *(Power(ability=id_) for id_ in passes)]


def timing_now(state: State, ability: Ability, power: Power | None) -> Timing:
    at_once = (power and power.by_day) or (ability.any_time and state.phase.kind == "day")
    return "day" if at_once else ability.timing


def decision_clock(seat: int, ability: str) -> str:
    return f"{ability}-{seat}"


def offers(state: State, seat: int) -> list[Offer]:
    powers = {power.ability: power for power in _seat_powers(state, seat)}
    for id_ in _roleless_abilities():
        if id_ not in powers and _open_to_all(state, seat, ABILITIES[id_]):
            powers[id_] = Power(ability=id_)
    return [_offer(state, seat, p) for p in powers.values() if not _refuse_power(state, seat, p)]


def night_offers(state: State, seat: int) -> list[Offer]:
    """The offers that a night waits for."""
    return [
        _offer(state, seat, power)
        for power in _seat_powers(state, seat)
        if timing_now(state, ability := ABILITIES[power.ability], power) != "day"
        and not ability.optional
        and not _refuse_power(state, seat, power)
    ]


def sent_order(state: State, seat: int, ability: str) -> Order | None:
    for order in state.orders:
        if order.seat == seat and order.ability == ability:
            return order
    return None


def unsent_offers(state: State, seat: int) -> list[Offer]:
    """What the night still waits for from this seat."""
    asked = night_offers(state, seat)
    unsent = [offer for offer in asked if not sent_order(state, seat, offer.ability)]
    if not state.role(seat).one_action:
        return unsent
    own = [offer for offer in asked if offer.ability != GANG_KILL]
    spare = own[1:] if all(offer in unsent for offer in own) else own
    return [offer for offer in unsent if offer not in spare]


def has_more_to_send(state: State, seat: int) -> bool:
    """A vote or an order. The kill can be left to a teammate who is seen to have sent one."""
    if not refuse_voter(state, seat) and seat not in dict(state.votes):
        return True
    team = () if state.house.blind_mafia else state.team(seat)
    covered = any(sent_order(state, mate, GANG_KILL) for mate in team)
    return any(not (covered and o.ability == GANG_KILL) for o in unsent_offers(state, seat))


def _offer(state: State, seat: int, power: Power) -> Offer:
    ability = ABILITIES[power.ability]
    clock = decision_clock(seat, ability.id)
    timing = timing_now(state, ability, power)
    own = ability.id != GANG_KILL and not ability.optional
    either_or = state.role(seat).one_action and timing == "night" and own
    text_label, choices = ability.asks(state.rules)
    targets = state.living if ability.picks else []
    return Offer(
        ability=ability.id,
        label=ability.label_in(state.rules),
        picks=ability.picks,
        targets=tuple([t for t in targets if not ability.refuse_target(state, seat, power, t)]),
        may_pass=_may_pass(state, ability, power),
        carriers=ability.carriers(state, seat),
        shots_left=shots_left(state, seat, power),
        warning=ability.warning(state.house) if timing == ability.timing else AT_ONCE,
        clock=clock if clock in state.clocks else None,
        timing=timing,
        note=_EITHER_OR if either_or else ability.note,
        either_or=either_or,
        on_self=ability.on_self,
        pick_labels=ability.pick_labels,
        text_limit=ability.text_limit,
        text_label=text_label,
        choices=choices,
        optional=ability.optional,
    )


def _may_pass(state: State, ability: Ability, power: Power) -> bool:
    at_once = timing_now(state, ability, power) != ability.timing
    return ability.may_pass(state) and not (power.compulsive or at_once)


def refuse_act(state: State, act: Act) -> Refusal | None:
    power = _power_for(state, act)
    if power is None:
        return Refusal.NO_SUCH_ABILITY if state.seats[act.seat].alive else Refusal.DEAD
    ability = ABILITIES[act.ability]
    return (
        _refuse_power(state, act.seat, power)
        or _refuse_targets(state, act, ability, power)
        or (None if act.carrier is None else _refuse_carrier(state, act, ability))
        or (_refuse_text(state, act, ability) if act.text or ability.text_limit else None)
    )


def _power_for(state: State, act: Act) -> Power | None:
    for power in _seat_powers(state, act.seat):
        if power.ability == act.ability:
            return power
    is_open = act.ability in ABILITIES and _open_to_all(state, act.seat, ABILITIES[act.ability])
    return Power(ability=act.ability) if is_open else None


def shots_left(state: State, seat: int, power: Power) -> int | None:
    if power.shots is None:
        return None
    # A seat whose role has changed may have used more than this one holds.
    return max(0, power.shots - sum(use.ability == power.ability for use in state.seats[seat].uses))


@cache
def _roleless_abilities() -> list[str]:
    """Those that `_open_to_all` can allow."""
    ids = sorted(ABILITIES)
    return [id_ for timing in ("day", "house") for id_ in ids if ABILITIES[id_].timing == timing]


def _open_to_all(state: State, seat: int, ability: Ability) -> bool:
    """It needs no role: a house rule grants it, or anyone may try it at their peril."""
    return ability.granted(state, seat) or ability.anyone_may_try(state.house)


def _refuse_power(state: State, seat: int, power: Power) -> Refusal | None:
    ability = ABILITIES[power.ability]
    timing, phase, house = timing_now(state, ability, power), state.phase, state.house
    if state.ending:
        return Refusal.GAME_OVER
    if state.dusk is not None and ability.id != LAST_SHOT:
        return Refusal.DUSK
    # A first night's choice has a clock of its own, which runs on.
    if state.wait and state.is_waiting and ability.id != LAST_SHOT and timing != "first_night":
        return Refusal.WAITING
    if timing == "house":
        return Refusal.SEND_FIRST if ability.comes_last and has_more_to_send(state, seat) else None
    if not state.seats[seat].alive:
        return Refusal.DEAD
    if phase.kind == ("night" if timing == "day" else "day"):
        return Refusal.NOT_DAY if timing == "day" else Refusal.NOT_NIGHT
    waits = timing == "night" and not (ability.essential or ability.optional)
    if phase.number < (house.lesser_roles_from_night if waits else 1) or is_one_vote(house):
        return Refusal.TOO_EARLY
    if state.tied and timing == "day":
        return Refusal.VOTING_CLOSED
    if timing == "first_night" and decision_clock(seat, power.ability) not in state.clocks:
        return Refusal.ALREADY_DECIDED
    if power.shots is not None and not shots_left(state, seat, power):
        return Refusal.NO_SHOTS
    return _refuse_by_modifier(state, seat, power, ability)


def _refuse_by_modifier(state: State, seat: int, power: Power, ability: Ability) -> Refusal | None:
    now, role = state.phase.number, state.role(seat)
    if role.backup and is_dormant(state, seat) and ability.id in waiting(role):
        return Refusal.DORMANT
    if not power.works_on(now):
        return Refusal.NOT_THIS_PHASE
    if ability.any_time and any(
        (use.ability, use.phase) == (ability.id, state.phase) for use in state.seats[seat].uses
    ):
        return Refusal.ONCE_A_DAY
    if power.rests or power.by_day or ability.daily:
        used = {use.phase.number for use in state.seats[seat].uses if use.ability == ability.id}
        if now in used:
            return Refusal.ONCE_A_DAY
        if power.rests and now - 1 in used:
            return Refusal.NOT_THIS_PHASE
    return _refuse_roaming(state, seat, power) if power.roaming else None


def _refuse_roaming(state: State, seat: int, power: Power) -> Refusal | None:
    """Or a night would wait for an order that cannot be sent."""
    ability = ABILITIES[power.ability]
    new = [other for other in state.living if not ability.refuse_target(state, seat, power, other)]
    return Refusal.NOBODY_NEW if len(new) < ability.picks else None


def _refuse_text(state: State, act: Act, ability: Ability) -> Refusal | None:
    if not act.targets:
        return None
    if not ability.text_limit:
        return Refusal.NO_TEXT
    # Twice the limit leaves room for line breaks and spare spaces, which are not counted.
    if len(act.text) > 2 * ability.text_limit or len(one_line(act.text)) > ability.text_limit:
        return Refusal.TEXT_TOO_LONG
    if not (text := one_line(act.text)):
        return Refusal.TEXT_MISSING
    choices = ability.asks(state.rules)[1]
    return Refusal.NOT_A_CHOICE if choices and text not in choices else None


def _refuse_targets(state: State, act: Act, ability: Ability, power: Power) -> Refusal | None:
    picks = ability.picks
    if picks and not act.targets:
        return None if _may_pass(state, ability, power) else Refusal.MUST_ACT
    if len(act.targets) != picks:
        return Refusal.WRONG_TARGET_COUNT
    if picks > 1 and len(set(act.targets)) < picks:
        return Refusal.SAME_TWICE
    for target in act.targets:
        if not 0 <= target < len(state.seats):
            return Refusal.NO_SUCH_SEAT
        if not state.seats[target].alive:
            return Refusal.TARGET_DEAD
        if refusal := ability.refuse_target(state, act.seat, power, target):
            return refusal
    return None


def _refuse_carrier(state: State, act: Act, ability: Ability) -> Refusal | None:
    if act.carrier == act.seat:
        return None
    carriers = ability.carriers(state, act.seat)
    if not carriers:
        return Refusal.NO_CARRIER
    return None if act.carrier in carriers else Refusal.BAD_CARRIER
