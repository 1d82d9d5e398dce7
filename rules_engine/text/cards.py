"""Role cards, written from the same data that the engine plays by."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.abilities.base import BLOCKED
from rules_engine.circles import circles
from rules_engine.game.state import NOTE, Result, State
from rules_engine.moments import is_one_vote, variants
from rules_engine.offers import role_powers
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset, once_per_rules
from rules_engine.text.rounds import in_rounds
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


@once_per_rules
def role_card(rules: Ruleset, role_id: str) -> Card:
    role = rules.roles[role_id]
    side = rules.sides[role.side]
    powers = (
        _variant_lines(rules, role_id) if is_one_vote(rules.options) else _powers(rules, role_id)
    )
    if not powers:
        powers = ["You have no special power. Read closely, argue well, and vote."]
    goal = _goal(rules, role_id)
    goal = in_rounds(goal) if rules.options.rounds else goal
    return Card(role.name, side.name, side.kind, tuple(powers), goal, flavour=role.flavour)


def seat_card(state: State, number: int) -> Card:
    seat, role = state.seats[number], state.role(number)
    gang = role.side if role.ally and role.knows_gang else state.gang(number)
    knows_more = any(
        state.seats[n].role in state.rules.added for n in (number, *state.team(number))
    )
    card = role_card(state.rules if knows_more else state.rules.announced, seat.role)
    teammates = tuple(
        (other, state.rules.roles[known].name)
        for other in range(len(state.seats) if gang else 0)
        if other != number and state.rules.gangs[known := _known_role(state, number, other)] == gang
    )
    lovers = tuple(state.partners(number))
    goal = LOVERS_GOAL if lovers else card.goal
    return Card(
        role=card.role,
        side=card.side,
        side_kind=card.side_kind,
        powers=card.powers,
        flavour=card.flavour,
        goal=goal,
        teammates=teammates,
        lovers=lovers,
        results=seat.results,
        neighbors=tuple(_neighbors(state, number)) if seat.alive else (),
    )


def _known_role(state: State, viewer: int, other: int) -> str:
    """The dead, and a traitor, are not told who has been promoted or recruited since."""
    seat, mate = state.seats[viewer], state.seats[other]
    if mate.role == mate.cast_as or state.role(viewer).ally:
        return mate.cast_as
    joined = any(recruited.since <= seat.died_in for recruited in mate.under("recruited"))
    return mate.role if seat.alive or joined else mate.cast_as


def _neighbors(state: State, number: int) -> Iterator[tuple[str, int, str]]:
    rules = state.rules
    for circle in circles(state):
        for other in circle.seats if number in circle.seats else ():
            # The side that was dealt, so that a recruit is not given away.
            side = rules.sides[rules.roles[state.seats[other].cast_as].side]
            if other != number:
                yield circle.room.name, other, side.name if circle.room.confirmed else ""


def result_text(result: Result, names: Sequence[str]) -> str:
    if result.ability == NOTE:
        return str(result.finding)
    target, ability = names[result.target], ABILITIES[result.ability]
    if result.finding == BLOCKED:
        return f"You were blocked, and learned nothing about {target}."
    return ability.phrase(result.finding, target, names)


def _variant_lines(rules: Ruleset, role_id: str) -> list[str]:
    return [line for v in variants(rules.options) for line in v.card_lines(rules, role_id)]


def power_lines(rules: Ruleset, role_id: str) -> dict[str, str]:
    """A card's sentence for each of its abilities."""
    return {power.ability: _power(rules, role_id, power) for power in role_powers(rules, role_id)}


def _powers(rules: Ruleset, role_id: str) -> list[str]:
    traits, powers = list(trait_lines(rules, role_id)), power_lines(rules, role_id).values()
    # Where the kill is all that a role does, it is what the role is for.
    return [*traits, *powers] if rules.roles[role_id].powers else [*powers, *traits]


def _power(rules: Ruleset, role_id: str, power: Power) -> str:
    ability = ABILITIES[power.ability]
    text = ability.describe(power, rules)
    if ability.id == GANG_KILL and rules.is_alone(role_id):
        text = (
            f"At night you {'must' if rules.options.kill_mandatory else 'may'} attack one player."
        )
    for variant in variants(rules.options):
        if line := variant.power_line(ability.id):
            text += f" {line}"
    if power.compulsive:
        text = text.replace(" you may ", " you must ", 1)
    if rules.options.rounds:
        text = in_rounds(text)
    if power.self_target:
        text += " You may choose yourself."
    if ability.protects and not (rules.options.repeat_protection or power.indecisive):
        nights = "rounds" if rules.options.rounds else "nights"
        text += f" You cannot choose the same player two {nights} running."
    first = rules.options.lesser_roles_from_night
    if first > 1 and ability.timing == "night" and not ability.essential:
        text += f" You can do this from {'Round' if rules.options.rounds else 'Night'} {first}."
    if power.shots:
        times = {1: "once", 2: "twice"}.get(power.shots, counted(power.shots, "time"))
        text += f" You can do this {times} in the game."
    return " ".join([text, *limit_lines(rules, power)])


def trait_lines(rules: Ruleset, role_id: str) -> Iterator[str]:
    own_words = rules.roles[role_id].text
    for line in _traits(rules, role_id):
        yield in_rounds(line) if rules.options.rounds and line != own_words else line


def _traits(rules: Ruleset, role_id: str) -> Iterator[str]:
    role = rules.roles[role_id]
    side = rules.sides[role.side].name
    yield from _quirks(rules, role_id)
    yield from modifier_lines(rules, role)
    if rules.options.blind_mafia and rules.gangs[role_id]:
        yield (
            f"You know the rest of the {side}, but after Night 0 you see no word or order of"
            " theirs."
        )
    elif rules.gangs[role_id] and not rules.is_alone(role_id):
        chat = {
            "always": ", and can talk with them in private at any time",
            "night": ", and can talk with them in private at night",
            "never": ", but cannot talk with them in private",
        }[rules.options.gang_chat]
        yield f"You know the other members of the {side}{chat}."
    if role.ally and role.knows_gang:
        yield f"You know the {side}, but they do not know you, and you cannot outlast them."
    elif role.ally:
        yield f"You work for the {side}, but you do not know them and they do not know you."
    if role.leader and rules.options.kill_order == "don":
        yield "You lead the team: your order for the kill overrules all others."
    if role.succeeds:
        yield f"If the {rules.roles[role.succeeds].name} dies, you may be drawn to take that role."
    if role.attacked_becomes:
        becomes = rules.roles[role.attacked_becomes].name
        yield f"The first attack on you at night does not kill you: it makes you the {becomes}."
    if role.wins_if_eliminated:
        yield "The vote cannot kill you, but an attack now can."
    if role.ally or role.inspects_as:
        yield f"An inspection reads you as {rules.inspects_as(role_id).replace('_', ' ')}."


def _quirks(rules: Ruleset, role_id: str) -> Iterator[str]:
    role = rules.roles[role_id]
    if role.immune:
        yield (
            "Attacks at night cannot hurt you, unless a thief has robbed you. You can still die"
            " by the vote, by a bomb, or as the guest of someone who is killed."
        )
    if role.one_action:
        yield "You can use only one of your powers in a night."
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
        return NEUTRAL_GOALS[side.win]
    if side.killer:
        return (
            "You win alone, once every gang and rival killer is dead, and at most one other player"
            " is alive or only survivors and jesters are."
        )
    if role.wins_if_eliminated:
        return "You win alone, and at once, if the day's vote falls on you."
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
