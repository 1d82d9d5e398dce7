"""The card's sentences for a passive's limits, for a backup, and for what is false."""

from collections.abc import Iterator

from rules_engine.abilities import ABILITIES
from rules_engine.backups import backed_up, waiting
from rules_engine.rules.passives import PASSIVES
from rules_engine.rules.roles import Passive, Role
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.words import counted, listed

_WAITING = {trait: title.lower() for trait, title in PASSIVES.items()} | {
    "chats": "chat",
    "encrypts": "encrypting",
    "last_shot": "last shot",
}
_SANITIES = {
    "insane": "Each inspection gives the opposite reading.",
    "naive": "Each inspection says not mafia.",
    "paranoid": "Each inspection says mafia.",
    "random": "The result of each inspection is drawn at random.",
}


def limited_passive(rules: Ruleset, role: Role, trait: str, line: str) -> str:
    night = "round" if rules.options.rounds else "night"
    limits = (text for p in role.passives if p.trait == trait for text in _limits(p, night))
    return " ".join([line, *limits])


def _limits(passive: Passive, night: str) -> Iterator[str]:
    if passive.activated:
        yield f"This holds only on a {night} when you switch it on."
    if passive.parity:
        yield f"This holds only on {passive.parity} {night}s."
    if passive.nights:
        yield f"This holds only on {night.title()} {listed(map(str, passive.nights), 'or')}."
    if passive.novice:
        yield f"This does not hold on {night.title()} 1."
    if passive.rests:
        yield f"Once it has come into play, it is off on the next {night}."
    if passive.shots:
        yield f"It is used up once it has come into play on {counted(passive.shots, night)}."


def backup_line(role: Role) -> Iterator[str]:
    if not role.backup:
        return
    until = "until a player of your side dies who has the role that you back up"
    held = sorted(waiting(role))
    if set(held) == backed_up(role):
        yield f"You are a backup: you cannot act {until}. You will be told when."
    else:
        names = listed(_WAITING.get(id_) or ABILITIES[id_].label.lower() for id_ in held)
        yield f"You are a backup: you lack one power ({names}) {until}. You will be told when."


def mask_lines(rules: Ruleset, role: Role) -> Iterator[str]:
    """A role with a false card is described only to those who may know of it."""
    if role.shown_as:
        card = rules.roles[role.shown_as].name
        yield f"Its player never sees this card, and is given that of the {card} instead."
    if role.sanity:
        yield _SANITIES[role.sanity]
    if role.flips_as and rules.options.flip != "none":
        yield f"Your death will show what that of the {rules.roles[role.flips_as].name} would."
