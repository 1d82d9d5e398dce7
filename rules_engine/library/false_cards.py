"""Which cards can be false: those that nothing the holder is shown would give away."""

from collections.abc import Iterator, Mapping

from rules_engine.abilities import ABILITIES, Investigation
from rules_engine.abilities.switches import Switch
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.roles import Power, Role, Side, behind_card

# Their holder sees what they do, or they count their own uses, so they go by no other name.
_TELLING = ("clean", "foretell", "neighborize", "masonize", "recruit")
_FORM = ("picks", "on_self", "text_limit")
# All that a role's words and its id decide.
_WORDS = {"name", "known_as", "shown_as", "flavour", "counts"}


def refuse_false_card(role: Role, card: Role, sides: Mapping[str, Side]) -> None:
    """Raises `UnplayableError` unless the holder of `role` could take it for `card`."""
    if card.shown_as:
        raise UnplayableError(f"its card, {card.name}, is a false one itself")
    if role.model_dump(exclude=_WORDS) == card.model_dump(exclude=_WORDS):
        raise UnplayableError(f"it is the same as {card.name}, so its card would hide nothing")
    if faults := [*_open_secrets(role, card, sides), *_powers(role, card)]:
        raise UnplayableError(*(f"it cannot be shown as {card.name}: {why}" for why in faults))


def refuse_false_flip(role: Role, flip: Role) -> None:
    if flip.flips_as or flip.shown_as:
        raise UnplayableError(f"its flip, {flip.name}, has a false card or flip itself")
    if role.flipless:
        raise UnplayableError("it cannot both be Flipless and flip as another role")
    if role.model_dump(exclude={*_WORDS, "flips_as"}) == flip.model_dump(
        exclude={*_WORDS, "flips_as"}
    ):
        raise UnplayableError(f"it is the same as {flip.name}, so its flip would hide nothing")


def _open_secrets(role: Role, card: Role, sides: Mapping[str, Side]) -> Iterator[str]:
    def gang(held: Role) -> str | None:
        return held.side if sides[held.side].kind == "gang" and not held.ally else None

    if gang(role) != gang(card):
        name = sides[gang(role) or card.side].name
        yield f"the members of the {name} know each other, so both must be in it or neither"
    if card.knows_gang and (role.side, role.knows_gang) != (card.side, True):
        yield "the card would name a gang"
    for seen, differs in (
        ("its chats", set(role.chats) != set(card.chats)),
        ("its lover", role.paired != card.paired),
        ("the fact that it is told", bool(role.fact) != bool(card.fact)),
        ("its target", _has_target(role, sides) != _has_target(card, sides)),
        ("its items", role.items != card.items),
        ("waiting as a backup", (role.backup, role.backs_up) != (card.backup, card.backs_up)),
        ("its open vote", _open_votes(role) != _open_votes(card)),
    ):
        if differs:
            yield f"{seen} would give it away"


def _has_target(role: Role, sides: Mapping[str, Side]) -> bool:
    return sides[role.side].win == "target_eliminated"


def _open_votes(role: Role) -> tuple[int, bool]:
    return role.votes if role.votes_shown else 1, role.votes_in_rounds


def _powers(role: Role, card: Role) -> Iterator[str]:
    behind = behind_card(role, card)
    for power in role.powers:
        if power not in behind.values():
            yield f'that card has no form for "{ABILITIES[power.ability].label}"'
    for shown in card.powers:
        if why := _mismatch(shown, behind[shown.ability]):
            yield f'"{ABILITIES[shown.ability].label}" {why}'


def _mismatch(shown: Power, true: Power | None) -> str:
    seen, real = ABILITIES[shown.ability], ABILITIES[(true or shown).ability]
    if seen.timing != "night" or real.timing != "night" or shown.ruled or (true and true.ruled):
        return "" if true == shown else "is not resolved in secret, so both need it just as it is"
    if true is None:
        return ""
    if true.by_day != shown.by_day or (true.compulsive and not shown.compulsive):
        return "would not be asked for as the true power is"
    if seen is real:
        return ""
    if true.by_day:
        return "acts at once, so no other power can hide behind it"
    same_form = all(getattr(seen, n) == getattr(real, n) for n in _FORM)
    if isinstance(real, Investigation | Switch) or real.id in _TELLING or not same_form:
        return f'cannot stand for "{real.label}", whose form or results would give it away'
    return ""
