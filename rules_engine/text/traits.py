"""The card's sentences for modifiers, chats and the goals of a setup's own sides."""

from collections.abc import Iterator
from functools import partial

from rules_engine.abilities import ABILITIES
from rules_engine.rules.roles import Power, Role, Side, Times
from rules_engine.rules.ruleset import Ruleset
from rules_engine.rules.wins import WINS
from rules_engine.text.provisos import backup_line, limited_passive, mask_lines
from rules_engine.text.slots import fill
from rules_engine.text.words import counted, duration, listed

NEUTRAL_GOALS = {
    "survive": "You win, beside whoever else does, if you are alive when the game ends.",
    "eliminated": "You win, beside whoever else does, if you are voted out. The game goes on.",
    "eliminated_alone": "You win alone, and at once, if the {day}'s vote falls on you.",
    "target_eliminated": (
        "You are dealt a town player as your target. You win, alive or dead and beside whoever else"
        " does, if that player is voted out. The game goes on."
    ),
}
_TRAITS = {
    "inherits": "When the first player of your side who has an ability dies, you take their role.",
    "flipless": "Your death will show nothing about you.",
    "treestump": "When you are dead you can still post in the thread, which gives you no vote.",
}
_PROVISOS = {
    "roaming": "You cannot choose the same player twice in the game.",
    "lazy": "It fails once only one enemy of the town is alive.",
    "personal": "It leaves a gang's shared kill alone: it cannot stop, move or see that.",
    "loud": "Whoever it reaches is told your name.",
    "announcing": "Whoever it reaches is told what kind of action it was.",
}


def limit_lines(rules: Ruleset, power: Power) -> Iterator[str]:
    """What modifiers add to an ability's sentence."""
    by_day = power.by_day or ABILITIES[power.ability].timing == "day"
    night = "round" if rules.options.rounds else "day" if by_day else "night"
    if power.parity:
        yield f"You can do this only on {power.parity} {night}s."
    if power.nights:
        yield f"You can do this only on {night.title()} {listed(map(str, power.nights), 'or')}."
    if power.novice:
        yield f"You cannot do this on {night.title()} 1."
    if power.rests:
        yield f"You cannot do this two {night}s running."
    if power.indecisive:
        yield f"You cannot choose the same player two {night}s running."
    if power.compulsive:
        yield "You cannot pass: with no order, one is drawn for you."
    if power.loyalty:
        side = "another side" if power.loyalty == "loyal" else "your own side"
        yield f"It fails on a player of {side}."
    if power.weak:
        yield "If it takes you to an enemy of the town, you die."
    yield from (line for field, line in _PROVISOS.items() if getattr(power, field))
    if power.needs:
        kind = "who has a power or a modifier" if power.needs == "plain" else "who is vanilla"
        yield f"It fails on a player {kind}."


def modifier_lines(rules: Ruleset, role: Role, *, by_post: bool = True) -> Iterator[str]:
    say = partial(fill, rounds=rules.options.rounds)
    if role.text:
        yield role.text
    for trait, line in _night_traits(rules, role):
        yield limited_passive(rules, role, trait, line)
    yield from backup_line(role)
    yield from (say(line) for trait, line in _TRAITS.items() if getattr(role, trait))
    if role.encrypts:
        but = ", except a gang's" if rules.options.blind_mafia else ""
        yield say("While you live, every chat that you are in stays open{by_day}{but}.", but=but)
    if role.paired:
        talk = ", and the two of you have a private chat" if by_post else ""
        yield (
            f"You are dealt a lover{talk}. If one of you dies so does the other, but each keeps"
            " their own goal."
        )
    yield from mask_lines(rules, role)
    yield from _passive_lines(rules, role, by_post=by_post)
    if role.votes != 1:
        told = "Everyone knows it." if role.votes_shown else "Tallies show it as one vote."
        counts = f"counts as {counted(role.votes, 'vote')}" if role.votes else "does not count"
        yield f"Your vote {counts}. {told}"
    if role.extra_to_hammer:
        more = "more" if role.extra_to_hammer > 0 else "fewer"
        yield f"A majority against you takes one vote {more} than the tally shows."
    yield from _chat_lines(rules, role, by_post=by_post)


def _chat_lines(rules: Ruleset, role: Role, *, by_post: bool) -> Iterator[str]:
    for chat in (rules.chats[id_] for id_ in role.chats):
        usual = "always" if rules.options.gang_chat == "always" else "night"
        when = (
            "at any time"
            if (chat.open or usual) == "always" or rules.options.rounds
            else "at night"
        )
        told = "are told" if chat.confirmed else "are not told"
        if by_post:
            yield f"You can talk {when} in the {chat.name} chat. You {told} its members' sides."
        else:
            yield f"You know the other {chat.name}, and {told} their sides."


def _night_traits(rules: Ruleset, role: Role) -> Iterator[tuple[str, str]]:
    """Each passive that can have limits, with its sentence."""
    say = partial(fill, rounds=rules.options.rounds)
    if role.bulletproof:
        attacks = _how_many(role.bulletproof, "attack")
        yield "bulletproof", say("You survive {some} on you{at_night}.", some=attacks)
    if role.ninja == "always":
        yield "ninja", say("Nobody can see what you do{at_night}.")
    elif role.ninja:
        nights = _how_many(role.ninja, say("{night}"))
        yield "ninja", f"Nobody can see what you do on {nights} that you act."
    if role.strongman:
        kills = _how_many(role.strongman, "kill")
        yield "strongman", f"Neither blocks nor protection can stop {kills} that you make."
    if role.macho:
        yield "macho", "No doctor, bodyguard or other protector can save you."
    if role.ascetic:
        yield "ascetic", say("Every action on you{at_night} fails, unless it is a kill.")
    if role.shoots_visitors:
        still = " What they came to do still counts." if rules.options.dying_act else ""
        line = say("You attack everyone who visits you{at_night}, and no block stops that.")
        yield "shoots_visitors", line + still


def _passive_lines(rules: Ruleset, role: Role, *, by_post: bool) -> Iterator[str]:
    house = rules.options
    if role.last_shot:
        limit = f", for {duration(house.last_shot_wait)} at most" if by_post else ""
        yield (
            "When you die, unless by a modkill, you may shoot one player, who dies at once whatever"
            f" protects them. Play waits for you{limit}, so everyone can tell that one of the dead"
            " has this power."
        )
    if role.fact:
        yield "You begin with a fact that the host wrote, which is among your results."
    elif role.informed:
        yield "Your host has a fact about this game for you. Ask for it, if it has not come."
    if role.enables:
        gone = (
            "that modifier is lifted from every power, and their holders are told"
            if role.enables.limits
            else "nobody has that power, and those who lose it are told"
        )
        yield f"You are the enabler of {role.enables.name}. From the phase after your death {gone}."
    if (role.backup or role.inherits) and house.backup_shots == "left":
        yield "You step in with no more shots than that player had left."
    if not house.cult_outlives_leader and role.vanilla and _is_recruit(rules, role):
        yield "You die with the last of your team's recruiters."


def _is_recruit(rules: Ruleset, role: Role) -> bool:
    recruits = (other.recruits_as for other in rules.roles.values() if other.recruits_as)
    return any(rules.roles.get(id_) == role for id_ in recruits)


def side_goal(side: Side) -> Iterator[str]:
    """For the rulebook."""
    if side.win:
        yield f"{side.name}: {WINS[side.win].help}"
    if side.concedes_at:
        yield f"The {side.name} has lost once it is down to {counted(side.concedes_at, 'member')}."


def _how_many(times: Times, noun: str) -> str:
    if times == "always":
        return f"any {noun}"
    return f"the first {noun if times == 1 else counted(times, noun)}"
