"""What a host should be told about a setup that is legal, but may not be what they meant."""

from collections.abc import Iterable, Iterator, Sequence

from rules_engine.abilities import ABILITIES
from rules_engine.backups import stands_in_for
from rules_engine.endings import find_ending
from rules_engine.game.state import State
from rules_engine.line_ups import seated, tables
from rules_engine.moments import is_one_vote, variants
from rules_engine.phases import first_phase
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import Role
from rules_engine.rules.ruleset import Ruleset


def warnings(rules: Ruleset, decks: Iterable[Sequence[str]]) -> list[str]:
    """Sentences about these rules and every deck of roles that they may be dealt with."""
    if is_one_vote(rules.options):
        return []
    found = [*_telling(rules.options), *_cut_short(rules.options), *_idle(rules)]
    for deck in decks:
        for line_up, _ in tables(rules, deck):
            found += _early_wins(seated(rules, line_up))
    return list(dict.fromkeys(found))


def _telling(house: HouseRules) -> Iterator[str]:
    if house.flip == "none" and house.lylo_lock:
        yield "Announcing LyLo tells how many mafia are left, which the flips do not."
    for variant in variants(house):
        yield from variant.cautions(house)
    if house.secret_ballots:
        if house.tie in ("runoff", "last_dead") or house.last_words or house.hammer:
            yield "A runoff, a tiebreak, last words or a hammer tells how the secret ballots stand."
    elif house.rounds:
        yield "With open ballots, a role that acts in place of voting is given away by not voting."


def _cut_short(house: HouseRules) -> Iterator[str]:
    if house.eliminations > 1 and house.at_deadline == "nobody":
        yield (
            "Only one player can have a majority, so no day will have a second elimination. Set"
            ' "Without a majority" to "Whoever has most votes".'
        )
    if house.hammer and house.rounds:
        yield (
            "With rounds, a hammer can end a round before the killer, the doctor or any other role"
            ' has sent an order. Turn "Hammer" off to give them the whole round.'
        )


def _idle(rules: Ruleset) -> Iterator[str]:
    for role in rules.roles.values():
        held = (ABILITIES[power.ability] for power in role.powers if not power.by_day)
        timings = {ability.timing for ability in held if not ability.any_time}
        if rules.options.nightless and timings - {"day"}:
            yield f"With no nights, the {role.name} has an ability that can never be used."
        if rules.options.leaderless and (role.text or role.goal or _is_ruled(role)):
            yield f"With no leader, there is nobody to resolve the {role.name} by hand."
        if rules.options.lylo_lock and role.votes_shown and role.votes != 1:
            yield f"Announced LyLo counts open votes, so it can hint at the {role.name}'s side."
        if role.backup and not any(_backs_up(role, other) for other in rules.roles.values()):
            yield f"The {role.name} has nobody to back up, and can never act."
        if role.informed and not role.fact:
            yield (
                f"The {role.name} has no fact yet. Write one into the role, or send it as a result"
                " once the game begins."
            )
        if rules.sides[role.side].killer and not _can_harm(role):
            yield f"The {role.name} is a lone killer with no way to kill."
        if role.encrypts and rules.options.gang_chat == "always" and not role.chats:
            yield f"The mafia's chat is always open, so the {role.name} makes no difference."


def _can_harm(role: Role) -> bool:
    held = [ABILITIES[power.ability] for power in role.powers]
    deadly = any(ability.kind == "killing" or ability.daily for ability in held)
    return deadly or bool(role.text or role.items or _is_ruled(role) or role.power("strangle"))


def _is_ruled(role: Role) -> bool:
    return any(power.ruled for power in role.powers)


def _backs_up(backup: Role, other: Role) -> bool:
    return not other.backup and other.side == backup.side and stands_in_for(backup, other)


def _early_wins(state: State) -> Iterator[str]:
    """Counts the most who could die before a vote. It may warn of a night that cannot happen."""
    killers, most = set(state.killers()), _toll(state, state.living)
    for side in sorted({state.side(seat) for seat in killers}):
        # Rival killers first, since they stand in the way of a win at parity.
        others = [seat for seat in state.living if state.side(seat) != side]
        others.sort(key=lambda seat: seat not in killers)
        after = state.copy()
        for toll in range(most):
            if toll < len(others):
                after.seats[others[toll]] = after.seats[others[toll]].changed(alive=False)
            if find_ending(after):
                yield f"The {state.rules.sides[side].name} can win before the first vote."
                break
    outsiders = [seat for seat in state.living if seat not in killers]
    if killers and _toll(state, outsiders, bomber=0, followers=False) >= len(killers):
        yield "The Town can win before the first vote."


def _toll(state: State, seats: list[int], *, bomber: int = 1, followers: bool = True) -> int:
    powers = [ABILITIES[power.ability] for seat in seats for power in state.seats[seat].powers]
    toll = (1 + bomber) * sum(ability.id == "bomb" for ability in powers)
    toll += sum(ability.daily for ability in powers)
    if first_phase(state.house).kind != "night":
        return toll
    toll += len({state.gang(seat) for seat in seats} & set(state.killing_gangs()))
    waiting = state.house.lesser_roles_from_night > 1
    acting = [ability for ability in powers if ability.essential or not waiting]
    toll += sum(a.stage == "attack" and not (a.lingers or a.on_self) for a in acting)
    if followers:
        toll += sum(ability.id in ("entertain", "babysit", "hide", "love") for ability in acting)
        toll += sum(ability.id == "avenge" for ability in acting) // 2
        toll += state.house.overdose * (sum(ability.id == "heal" for ability in acting) // 2)
    return toll
