"""A night as a moderator runs it in one room: waking each role in turn."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from rules_engine.abilities import ABILITIES, GANG_KILL, Ability, Investigation
from rules_engine.abilities.switches import Switch
from rules_engine.engine import step
from rules_engine.game.commands import Expire
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Result, State
from rules_engine.host.checks import GIFTS
from rules_engine.night.head_count import HeadCount
from rules_engine.offers import Offer, night_offers
from rules_engine.rules.faults import UnplayableError

# In a call's id, where a role's would be.
GIFT = "gift"


@dataclass(frozen=True, slots=True)
class Call:
    # The same on every night of a game.
    id: str
    # Whom to wake: a role's name, or a gang's.
    title: str
    # Empty on Night 0, when roles wake only to be seen.
    ability: str
    # The living holders. With none, the call is made all the same, so that nobody can tell.
    seats: tuple[int, ...]
    offers: tuple[tuple[int, Offer], ...]
    # Whether the caller signals a finding.
    investigates: bool = False
    # Two investigators who can each change the other's answer get theirs after the last call.
    answer_last: bool = False
    # How often it is made. Holders wake one by one, so once for each that the room cannot rule out.
    turns: int = 1


def night_calls(state: State, order: Sequence[str] = ()) -> list[Call]:
    """Tonight's calls. `order` lists ids as the host wants them; the rest keep their places."""
    calls = _arranged(state, order)
    if faults := list(_faults(state, calls)):
        raise UnplayableError(*faults)
    return [replace(call, answer_last=_is_tangled(state, call, calls)) for call in calls]


def call_order_faults(state: State, order: Sequence[str]) -> list[str]:
    """Why the roles cannot be called in this order; empty if they can."""
    return list(_faults(state, _arranged(state, order)))


def preview_finding(state: State, seat: int, ability: str) -> Result | None:
    """What dawn will tell this seat if no further order comes. None if it will tell nothing."""
    tonight, known = state.phase, len(state.seats[seat].results)
    while state.phase == tonight and tonight.has_orders:
        outcome = step(state, Expire())
        if isinstance(outcome, Refusal):
            break
        state = outcome.state
    return next((r for r in state.seats[seat].results[known:] if r.ability == ability), None)


def _arranged(state: State, order: Sequence[str]) -> list[Call]:
    if state.ending or state.phase.kind == "day":
        return []
    usual = sorted(_calls(state), key=lambda call: _usual_place(state, call))
    by_id = {call.id: call for call in usual}
    chosen = iter([by_id[id_] for id_ in dict.fromkeys(order) if id_ in by_id])
    return [next(chosen) if call.id in order else call for call in usual]


def _calls(state: State) -> Iterator[Call]:
    rules = state.rules
    count = HeadCount(state)
    # A player wakes for the role on their card.
    held = Counter(state.card(seat) for seat in state.living)
    # Only a host's repair or a recruitment can leave more holders than the room allows for.
    turns = {id_: max(count.of_role(id_), held[id_]) for id_ in rules.roles}
    roles = sorted(id_ for id_, role in rules.roles.items() if turns[id_] and not role.stands_in)

    gangs = {gang for role in roles if (gang := rules.gangs[role])}
    gangs |= {gang for n in state.living if state.has_moved(n) and (gang := state.gang(n))}
    for gang in sorted(gangs):
        if not rules.sides[gang].kills:
            continue
        # A stand-in wakes when the missing mafia is called.
        seats = [n for n in state.living if state.gang(n) == gang or state.role(n).stands_in]
        yield _call(state, f"{gang}:{GANG_KILL}", rules.sides[gang].name, GANG_KILL, seats)
    for role_id in roles:
        role = rules.roles[role_id]
        seats = [seat for seat in state.living if state.card(seat) == role_id]
        if state.phase.has_orders:
            for power in role.powers:
                if _is_awake(state, ABILITIES[power.ability]) and not power.by_day:
                    id_ = f"{role_id}:{power.ability}"
                    yield _call(state, id_, role.name, power.ability, seats, turns[role_id])
        elif not role.vanilla:
            yield Call(role_id, role.name, "", tuple(seats), (), turns=turns[role_id])
    yield from _given_calls(state, count)


def _given_calls(state: State, count: HeadCount) -> Iterator[Call]:
    """For what seats hold beyond their roles."""
    rules = state.rules
    for ability in state.granted if state.phase.has_orders else ():
        holders = [n for n in state.living if state.seats[n].power(ability)]
        seats = [n for n in holders if not rules.roles[state.card(n)].power(ability)]
        if _is_awake(state, ABILITIES[ability]):
            title = f"Holder of the power “{ABILITIES[ability].label_in(rules)}”"
            yield _call(state, f"{GIFT}:{ability}", title, ability, seats, max(1, len(seats)))
    gifts = {ABILITIES[id_].gives for id_ in (*rules.abilities, *state.granted)}
    gifts |= {item.ability for seat in state.seats for item in seat.items} & GIFTS.keys()
    for gift in sorted(gifts - {""}):
        seats = [n for n in state.living if any(i.ability == gift for i in state.seats[n].items)]
        if state.phase.has_orders and (most := max(count.of_gift(gift), len(seats))):
            yield _call(state, f"{GIFT}:{gift}", "Holder of a gift", gift, seats, most)


def _call(
    state: State, id_: str, title: str, ability: str, seats: list[int], turns: int = 1
) -> Call:
    offers = tuple((n, o) for n in seats for o in night_offers(state, n) if o.ability == ability)
    investigates = isinstance(ABILITIES[ability], Investigation)
    asked = ability if state.phase.has_orders else ""
    return Call(id_, title, asked, tuple(seats), offers, investigates, turns=turns)


def _is_awake(state: State, ability: Ability) -> bool:
    if ability.timing == "first_night":
        return state.phase.number == 1
    in_time = ability.essential or state.phase.number >= state.house.lesser_roles_from_night
    return ability.timing == "night" and in_time


def _usual_place(state: State, call: Call) -> tuple[int, ...]:
    if not call.ability:
        return ()
    ability = ABILITIES[call.ability]
    return (
        ability.timing != "first_night",
        not ability.acts_first,
        ability.reads == "visits",
        call.investigates,
        # One who arrests as well can change what the others find, whatever the night's order.
        call.investigates and ability.stage == "inspect",
        state.house.night_order.index(ability.stage),
        ability.rank,
    )


def _can_change(state: State, cause: Call, asker: Call) -> bool:
    if not (asker.investigates and cause.ability):
        return False
    ability, reads = ABILITIES[cause.ability], ABILITIES[asker.ability].reads
    if reads == "visits" or ability.stage == "block" or ability.timing == "first_night":
        return True
    # Such as a frame or a recruitment, and a passive that is switched on.
    if (ability.stage == "inspect" and ability.rank < 0) or isinstance(ability, Switch):
        return True
    changeable = any(role.attacked_becomes for role in state.rules.roles.values())
    return ability.stage != "inspect" and (
        reads == "deaths" or changeable or not state.house.dying_act
    )


def _is_tangled(state: State, call: Call, calls: list[Call]) -> bool:
    return any(
        _can_change(state, other, call) and _can_change(state, call, other)
        for other in calls
        if other.id != call.id or call.turns > 1
    )


def _faults(state: State, calls: list[Call]) -> Iterator[str]:
    for place, call in enumerate(calls):
        for later in calls[place + 1 :]:
            if _can_change(state, later, call) and not _can_change(state, call, later):
                yield (
                    f"Call the {later.title} before the {call.title}, whose answer they can change."
                )
