"""From a power or an item as a setup defines it to the one that the engine plays."""

from collections.abc import Iterator

from rules_engine.abilities import ABILITIES, Ability
from rules_engine.abilities.by_hand import ByHand
from rules_engine.abilities.items import item_ability_id
from rules_engine.abilities.own import own_ability_id
from rules_engine.library.files import as_id
from rules_engine.library.own_sides import titled
from rules_engine.rules.additions import OwnItem, OwnPower
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.roles import ItemKind, Power, Ruled
from rules_engine.text.words import did_you_mean, one_line

BY_HAND = Power(ability=ByHand.id, ruled=Ruled(name="Free text"))
# These need more of their holder than an order: a gang, a brother, or a poison's own rules.
_TIED_TO_A_ROLE = ("recruit", "avenge", "cure", "bomb")
_WORDS_AND_FORM = ("text", "time", "targets", "asks", "choices")


def look_alikes() -> dict[str, Ability]:
    """The abilities that a power of one's own can pass for. One that acts at once cannot wait."""
    return {id_: a for id_, a in portable().items() if a.timing == "night" and id_ != ByHand.id}


def portable() -> dict[str, Ability]:
    """The abilities that an item can give."""
    return {
        id_: ability
        for id_, ability in sorted(ABILITIES.items())
        if ability.for_roles and ability.self_contained and id_ not in _TIED_TO_A_ROLE
    }


def own_power(id_: str, own: OwnPower) -> Power:
    if faults := list(_faults(own)):
        raise UnplayableError(*faults)
    like = ABILITIES[as_id(own.like)] if own.like else None
    ruled = Ruled(
        name=one_line(own.name) or titled(id_),
        text=own.text,
        asks=own.asks or ("Your choice" if own.choices else ""),
        choices=tuple(map(one_line, own.choices)),
        kind=own.kind or (like and like.kind) or "other",
        visits=own.visits,
        notes=own.notes,
    )
    ability = like.id if like else own_ability_id(ruled, own.time, own.targets)
    return Power(ability=ability, ruled=ruled)


def _faults(own: OwnPower) -> Iterator[str]:
    if not all(own.choices):
        yield "a choice is empty"
    elif len(set(map(one_line, own.choices))) < len(own.choices):
        yield "a choice is given twice"
    if not own.like:
        return
    if as_id(own.like) not in ABILITIES:
        yield f'unknown ability "{own.like[:60]}"{did_you_mean(own.like, look_alikes())}'
    elif as_id(own.like) not in look_alikes():
        yield f'it cannot pass for "{own.like}", which is more than an order that waits for dawn'
    plain = OwnPower()
    for field in _WORDS_AND_FORM:
        if getattr(own, field) != getattr(plain, field):
            yield f'it has the card and the form of "{own.like[:60]}", so leave out "{field}"'


def held_item(id_: str, own: OwnItem, power: Power | None) -> ItemKind:
    name = one_line(own.name) or titled(id_)
    if power:
        if not power.ruled and power.ability not in portable():
            raise UnplayableError(f'"{power.ability}" belongs to a role, so no item can give it')
        if power.compulsive:
            raise UnplayableError("nobody can be made to use an item, so leave out Compulsive")
        power = power.model_copy(update={"ability": item_ability_id(name, power.ability)})
    return ItemKind(name=name, text=own.text, power=power, passable=own.passable)
