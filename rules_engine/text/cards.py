"""Role cards, written from the same data that the engine plays by."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules_engine.abilities import ABILITIES, GANG_KILL, Investigation
from rules_engine.abilities.base import BLOCKED
from rules_engine.game.state import NOTE, Result, State
from rules_engine.offers import role_powers
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset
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


def role_card(rules: Ruleset, role_id: str) -> Card:
    role = rules.roles[role_id]
    side = rules.sides[role.side]
    powers = _duel(rules, role_id) if rules.options.duel else _powers(rules, role_id)
    if not powers:
        powers = ["You have no special power. Read closely, argue well, and vote."]
    goal = _goal(rules, role_id)
    return Card(role.name, side.name, side.kind, tuple(powers), goal, flavour=role.flavour)


def seat_card(state: State, number: int) -> Card:
    seat, gang = state.seats[number], state.gang(number)
    card = role_card(state.rules, seat.role)
    teammates = tuple(
        # The dead are not told who has been promoted.
        (other, state.rules.roles[mate.role if seat.alive else mate.cast_as].name)
        for other, mate in enumerate(state.seats)
        if gang and other != number and state.gang(other) == gang
    )
    lovers = tuple(state.partners(number))
    goal = LOVERS_GOAL if lovers else card.goal
    return Card(
        card.role, card.side, card.side_kind, card.powers, goal, teammates, lovers, seat.results
    )


def result_text(result: Result, names: Sequence[str]) -> str:
    if result.ability == NOTE:
        return str(result.finding)
    target, ability = names[result.target], ABILITIES[result.ability]
    if result.finding == BLOCKED or not isinstance(ability, Investigation):
        return f"You were blocked, and learned nothing about {target}."
    return ability.phrase(result.finding, target, names)


def _duel(rules: Ruleset, role_id: str) -> list[str]:
    """No power works in a duel, whatever the role."""
    if rules.gangs[role_id]:
        return ["You hold the only mafia card. Talk the other player into accusing another card."]
    return ["The mafia is either the other player or the hidden card. Work out which, and agree."]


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
    if rules.options.rounds:
        text = re.sub("At night|By day|Each night", "In each round", text)
        text = text.replace("that night", "that round")
    if power.self_target:
        text += " You may choose yourself."
    if ability.protects and not rules.options.repeat_protection:
        nights = "rounds" if rules.options.rounds else "nights"
        text += f" You cannot choose the same player two {nights} running."
    first = rules.options.lesser_roles_from_night
    if first > 1 and ability.timing == "night" and not ability.essential:
        text += f" You can do this from Night {first}."
    if power.shots:
        times = {1: "once", 2: "twice"}.get(power.shots, counted(power.shots, "time"))
        text += f" You can do this {times} in the game."
    return text


def trait_lines(rules: Ruleset, role_id: str) -> Iterator[str]:
    role = rules.roles[role_id]
    side = rules.sides[role.side].name
    yield from _quirks(rules, role_id)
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
    if role.ally:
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
    if role.addict:
        yield "There is no mafia: the doctor's treatment has made you the killer in its place."


def _goal(rules: Ruleset, role_id: str) -> str:
    role = rules.roles[role_id]
    side = rules.sides[role.side]
    if rules.options.duel:
        aim = "is" if side.kind == "town" else "is not"
        return f"You win if the card that you both accuse {aim} the mafia."
    if role.addict:
        return "You win by killing the doctor, and lose if either of you is voted out."
    if side.killer:
        return "You win alone, once every gang is dead and at most one other player is alive."
    if role.wins_if_eliminated:
        return "You win alone, and at once, if the day's vote falls on you."
    if role.attacked_becomes and side.kind == "neutral":
        later = _goal(rules, role.attacked_becomes)
        return f"You cannot win until you have been attacked. After that: {later}"
    if side.kind == "town":
        return f"You win with the {side.name}, alive or dead, once every enemy killer is dead."
    if side.kind == "neutral":
        return "You belong to no side, and share no side's win."
    when = {
        "parity": "its members are at least half of the living and no rival killer is left",
        "outnumber": "its members are more than half of the living",
        "wipeout": "nobody else is left alive",
    }[rules.options.mafia_wins]
    if rules.is_alone(role_id) and rules.options.mafia_wins == "wipeout":
        return f"You win once {when}."
    return f"You win with the {side.name}, alive or dead, once {when}."
