"""Role cards, written from the same data that the engine plays by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.abilities.base import BLOCKED
from rules_engine.abilities.daylight import day_card
from rules_engine.circles import circles
from rules_engine.game.state import LYNCHER_TARGET, NOTE, Item, Result, State
from rules_engine.moments import is_one_vote, variants
from rules_engine.offers import role_powers
from rules_engine.rules.roles import Power, Role
from rules_engine.rules.ruleset import Ruleset, once_per_rules, role_without
from rules_engine.text.provisos import limited_passive
from rules_engine.text.slots import fill
from rules_engine.text.traits import NEUTRAL_GOALS, limit_lines, modifier_lines
from rules_engine.text.words import counted

LOVERS_GOAL = "You win only if you and your lover are the last two alive."


@dataclass(frozen=True, slots=True)
class Card:
    role: str
    side: str
    side_kind: str
    powers: tuple[str, ...]
    goal: str
    # Each known teammate's seat and role name.
    teammates: tuple[tuple[int, str], ...] = ()
    lovers: tuple[int, ...] = ()
    results: tuple[Result, ...] = ()
    flavour: str = ""
    # The others in each of the seat's own chats: its name, their seat, and their side if told.
    neighbors: tuple[tuple[str, int, str], ...] = ()
    # Each named item that it holds, and what is to be said of it.
    items: tuple[tuple[str, str], ...] = ()


@once_per_rules
def role_card(rules: Ruleset, role_id: str, by_post: bool = True) -> Card:
    role = rules.roles[role_id]
    side = rules.sides[role.side]
    powers = (
        _variant_lines(rules, role_id)
        if is_one_vote(rules.options)
        else _powers(rules, role_id, by_post=by_post)
    )
    if not powers:
        powers = ["You have no special power. Read closely, argue well, and vote."]
    goal = role.goal or _goal(rules, role_id)
    items = tuple(item_line(rules, role_id, Item.named(rules, kind)) for kind in role.items)
    return Card(
        role.name, side.name, side.kind, tuple(powers), goal, flavour=role.flavour, items=items
    )


def item_line(rules: Ruleset, role_id: str, item: Item) -> tuple[str, str]:
    """Its name, and its words."""
    kind = rules.items[item.kind]
    words: list[str] = []
    if power := item.power:
        unlimited = power.model_copy(update={"shots": None})
        words += _power(rules, role_id, unlimited, by_post=True)
        words += [f"It has {counted(power.shots, 'use')} left."] if power.shots else []
    when = "" if rules.options.nightless else fill("{at_night}", rounds=rules.options.rounds)
    passing = f"You can give it to another player{when}."
    words += [passing if kind.passable else "You cannot pass it on."]
    return kind.name, " ".join(filter(None, [kind.text, *words]))


def seat_card(state: State, number: int, *, by_post: bool = True) -> Card:
    """Made from the role that the seat was shown, so that nothing in it can give another away."""
    seat, role_id, role = state.seats[number], state.card(number), _as_held(state, number)
    side = role.side
    gang = side if role.ally and role.knows_gang else state.gang(number)
    knows_more = any(
        state.seats[n].role in state.rules.added for n in (number, *state.team(number))
    )
    rules = state.rules if knows_more else state.rules.announced
    if role is not state.rules.roles[role_id]:
        sides = rules.sides | {side: state.rules.sides[side]}
        rules = rules.model_copy(update={"sides": sides, "roles": rules.roles | {role_id: role}})
    card = role_card(rules, role_id, by_post)
    others = [other for other in range(len(state.seats)) if gang and other != number]
    known = ((other, *_as_known(state, number, other)) for other in others)
    mates = ((n, state.rules.card(id_)) for n, id_, its in known if its == gang)
    teammates = tuple((n, state.rules.roles[id_].name) for n, id_ in mates)
    lovers = tuple(state.partners(number))
    moved = f"You have changed sides, and now play for the {card.side}."
    goal = LOVERS_GOAL if state.wins_as_lover(number) else card.goal
    return replace(
        card,
        powers=(moved, *card.powers) if state.has_moved(number) else card.powers,
        goal=goal,
        flavour=state.role(number).flavour or card.flavour,
        teammates=teammates,
        lovers=lovers,
        results=seat.results,
        items=tuple(item_line(rules, role_id, item) for item in seat.named_items),
        neighbors=tuple(_neighbors(state, number)) if seat.alive else (),
    )


def _as_held(state: State, number: int) -> Role:
    """The seat's role as its card has it, or a copy with all that has changed in play."""
    seat, side = state.seats[number], state.card_side(number)
    role = state.rules.roles[state.card(number)]
    role = role_without(state.rules, state.card(number), seat.lost) if seat.lost else role
    changes: dict[str, object] = {}
    if seat.lost or (side, seat.powers) != (role.side, role.powers):
        goal = "" if state.has_moved(number) or state.partners(number) else role.goal
        changes = {"side": side, "powers": seat.powers, "goal": goal}
    if state.has_moved(number):
        changes |= {"ally": False, "inspects_as": None, "wins_if_eliminated": False}
    for weights, shown in ((state.open_weights, True), (state.secret_weights, False)):
        if weights and number in dict(weights):
            changes |= {"votes": dict(weights)[number], "votes_shown": shown}
    return role.model_copy(update=changes) if changes else role


def _as_known(state: State, viewer: int, other: int) -> tuple[str, str | None]:
    """A role and its gang. The dead, and a traitor, are not told of promotions and recruits."""
    seat, mate = state.seats[viewer], state.seats[other]
    joined = any(recruited.since <= seat.died_in for recruited in mate.under("recruited"))
    is_ally = state.role(viewer).ally and not state.has_moved(viewer)
    if (seat.alive or joined) and not is_ally:
        return mate.role, state.gang(other)
    return mate.cast_as, state.rules.gangs[mate.cast_as]


def _neighbors(state: State, number: int) -> Iterator[tuple[str, int, str]]:
    rules = state.rules
    for circle in circles(state):
        for other in circle.seats if number in circle.seats else ():
            # The side that was dealt, so that a recruit is not given away.
            side = rules.sides[rules.roles[rules.card(state.seats[other].cast_as)].side]
            if other != number:
                yield circle.room.name, other, side.name if circle.room.confirmed else ""


def result_text(result: Result, names: Sequence[str]) -> str:
    if result.ability == NOTE:
        return str(result.finding)
    if result.ability == LYNCHER_TARGET:
        return f"Your target is {names[result.target]}. You win if they are voted out."
    target, ability = names[result.target], ABILITIES[result.ability]
    if result.finding == BLOCKED:
        about = "" if ability.on_self else f" about {target}"
        return f"You were blocked, and learned nothing{about}."
    return ability.phrase(result.finding, target, names)


def _variant_lines(rules: Ruleset, role_id: str) -> list[str]:
    return [line for v in variants(rules.options) for line in v.card_lines(rules, role_id)]


def power_lines(rules: Ruleset, role_id: str, *, by_post: bool = True) -> dict[str, str]:
    """A card's sentences for each of its abilities. Not `by_post`, the game is in one room."""
    return {
        power.ability: " ".join(filter(None, _power(rules, role_id, power, by_post=by_post)))
        for power in role_powers(rules, role_id)
    }


def _powers(rules: Ruleset, role_id: str, *, by_post: bool) -> list[str]:
    traits = list(trait_lines(rules, role_id, by_post=by_post))
    powers = power_lines(rules, role_id, by_post=by_post).values()
    # Where the kill is all that a role does, it is what the role is for.
    return [*traits, *powers] if rules.roles[role_id].powers else [*powers, *traits]


def _power(rules: Ruleset, role_id: str, power: Power, *, by_post: bool) -> Iterator[str]:
    ability, house = ABILITIES[power.ability], rules.options
    say = partial(fill, rounds=house.rounds, daily=power.by_day)
    if ability.id == GANG_KILL and rules.is_alone(role_id):
        yield say("{At_night} you {may} attack one player.", must=house.kill_mandatory)
    elif power.by_day:
        yield fill(day_card(ability, power, rules), rounds=house.rounds, At_night=say("{By_day}"))
    else:
        yield say(ability.describe(power, rules), must=power.compulsive)
        yield ability.by_post(house) if by_post else ""
    yield from (say(variant.power_line(ability.id)) for variant in variants(house))
    if power.self_target:
        yield "You may choose yourself."
    if ability.protects and not (house.repeat_protection or power.indecisive):
        yield say("You cannot choose the same player two {night}s running.")
    first = house.lesser_roles_from_night
    if first > 1 and ability.timing == "night" and not (ability.essential or power.by_day):
        yield say("You can do this from {Night} {first}.", first=first)
    if power.shots:
        times = {1: "once", 2: "twice"}.get(power.shots, counted(power.shots, "time"))
        yield f"You can do this {times} in the game."
    yield from limit_lines(rules, power)


def trait_lines(
    rules: Ruleset, role_id: str, *, with_team: bool = True, by_post: bool = True
) -> Iterator[str]:
    role = rules.roles[role_id]
    side, say = rules.sides[role.side].name, partial(fill, rounds=rules.options.rounds)
    yield from _quirks(rules, role_id)
    yield from modifier_lines(rules, role, by_post=by_post)
    if with_team:
        yield from _team(rules, role_id)
    if role.ally and not role.knows_gang:
        yield f"You work for the {side}, but you do not know them and they do not know you."
    if role.leader and rules.options.kill_order == "don":
        yield "You lead the team: your order for the kill overrules all others."
    if role.succeeds:
        yield f"If the {rules.roles[role.succeeds].name} dies, you may be drawn to take that role."
    if role.attacked_becomes:
        becomes = rules.roles[role.attacked_becomes].name
        yield say(
            "The first attack on you{at_night} does not kill you: it makes you the {role}.",
            role=becomes,
        )
    if role.wins_if_eliminated:
        yield "The vote cannot kill you, but an attack now can."
    if role.ally or role.inspects_as or rules.sides[role.side].reads_as:
        line = f"An inspection reads you as {rules.inspects_as(role_id).replace('_', ' ')}."
        yield limited_passive(rules, role, "inspects_as", line)


def _team(rules: Ruleset, role_id: str) -> Iterator[str]:
    role = rules.roles[role_id]
    side = rules.sides[role.side].name
    if rules.options.blind_mafia and rules.gangs[role_id]:
        yield (
            f"You know the rest of the {side}, but after Night 0 you see no word or order of"
            " theirs."
        )
    elif rules.gangs[role_id] and not rules.is_alone(role_id):
        chat = {
            "always": ", and can talk with them in private at any time",
            "night": ", and can talk with them in private{at_night}",
            "never": ", but cannot talk with them in private",
        }[rules.options.gang_chat]
        yield f"You know the other members of the {side}{fill(chat, rounds=rules.options.rounds)}."
    if role.ally and role.knows_gang:
        yield f"You know the {side}, but they do not know you, and you cannot outlast them."


def _quirks(rules: Ruleset, role_id: str) -> Iterator[str]:
    role = rules.roles[role_id]
    if role.immune:
        yield fill(
            "Attacks{at_night} cannot hurt you, unless a thief has robbed you. You can still die"
            " by the vote, by a bomb, or as the guest of someone who is killed.",
            rounds=rules.options.rounds,
        )
    if role.one_action:
        yield fill("You can use only one of your powers in a {night}.", rounds=rules.options.rounds)
    if rules.options.rounds and not role.votes_in_rounds:
        yield "You have no vote while you live."
    yield from _variant_lines(rules, role_id)


def _unless(rules: Ruleset) -> str:
    sides = () if rules.options.role_list == "secret" else rules.sides.values()
    return "".join(
        f", or the {side.name} is down to {counted(side.concedes_at, 'member')}"
        for side in sides
        if side.concedes_at
    )


def _goal(rules: Ruleset, role_id: str) -> str:
    role = rules.roles[role_id]
    side = rules.sides[role.side]
    for variant in variants(rules.options):
        if goal := variant.goal(rules, role_id):
            return goal
    if side.win in NEUTRAL_GOALS:
        return fill(NEUTRAL_GOALS[side.win], rounds=rules.options.rounds)
    if side.killer:
        return (
            "You win alone, once every gang and rival killer is dead, and at most one other player"
            " is alive or only survivors and jesters are."
        )
    if role.wins_if_eliminated:
        return fill(NEUTRAL_GOALS["eliminated_alone"], rounds=rules.options.rounds)
    if role.attacked_becomes and side.kind == "neutral":
        later = _goal(rules, role.attacked_becomes)
        return f"You cannot win until you have been attacked. After that: {later}"
    if side.kind == "town":
        when = f"every enemy killer is dead{_unless(rules)}"
        return f"You win with the {side.name}, alive or dead, once {when}."
    if side.kind == "neutral":
        return "You belong to no side, and share no side's win."
    when = {
        "parity": "its members are at least half of the living and no rival killer is left",
        "outnumber": "its members are more than half of the living",
        "wipeout": "nobody else is left alive",
    }[goal := rules.gang_goal(role.side)]
    if rules.is_alone(role_id) and goal == "wipeout":
        return f"You win once {when}."
    few = counted(side.concedes_at, "member")
    loses = f" You lose once it is down to {few}." if side.concedes_at else ""
    return f"You win with the {side.name}, alive or dead, once {when}.{loses}"
