"""The roles that one game can name: those that are shipped, and a setup's own."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import TypeVar

from rules_engine.abilities import ABILITIES
from rules_engine.library.composing import known_as, moved
from rules_engine.library.false_cards import refuse_false_card, refuse_false_flip
from rules_engine.library.files import as_id
from rules_engine.library.first_format import FirstNameReader, came_later
from rules_engine.library.joining import NO_POWER
from rules_engine.library.modifiers import (
    Applied,
    modifier_words,
    take_modifier,
    take_modifiers,
)
from rules_engine.library.modifying import modified, refuse_idle_traits
from rules_engine.library.name_reader import NameReader, about, index
from rules_engine.library.own_powers import BY_HAND, held_item, own_power
from rules_engine.library.own_sides import (
    all_chats,
    all_sides,
    by_id,
    in_first_format,
    naming_faults,
    titled,
)
from rules_engine.library.terms import Found
from rules_engine.moments import variants
from rules_engine.rules.additions import MAX_ROLE_NAME, Additions, OwnRole
from rules_engine.rules.faults import FaultOf, UnplayableError
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import ItemKind, Power, Role
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.words import did_you_mean

T = TypeVar("T")


class RoleBook:
    """Every role that one game could name. Its methods raise `UnplayableError`."""

    def __init__(
        self, base: Ruleset, house: HouseRules | None = None, own: Additions | None = None
    ) -> None:
        self.base, self.house, self.own = base, house or base.options, own or Additions()
        first = in_first_format(self.own)
        self._is_first_format, own_sides = bool(first), by_id(self.own.sides)
        self.sides = all_sides(base, self.own)
        self.chats = all_chats(self.own)
        self._own_roles = by_id(self.own.custom_roles)
        self._own_powers = by_id(self.own.powers)
        self._own_items = by_id(self.own.items)
        self._own_names = {as_id(role.name): id_ for id_, role in self._own_roles.items()}
        own_words = [words for words in (*self._own_roles, *self._own_names) if words]
        reader = FirstNameReader if first else NameReader
        self._names = reader(base, self.house, self.sides, self._own_role, own_words)
        self._shipped = reader(base, self.house, self.sides)
        self._being_defined: list[str] = []
        self._found: dict[str, Found] = {}
        # Words that were read as an own role's name, with that role's id.
        self._by_name: dict[str, str] = {}
        for names in (self._shipped, self._names):
            if first and isinstance(names, FirstNameReader):
                bases = (role.based_on for role in self._own_roles.values())
                names.hold(first.named_roles() if names is self._names else bases, own_sides)

    def find(self, typed: str) -> Found:
        """The id and the role. Finding that id gives the same again."""
        if typed not in self._found:
            id_, role = self._read(typed)
            with about(typed):
                if role.shown_as:
                    role = self._with_false_card(role, role.shown_as)
                if role.flips_as:
                    refuse_false_flip(role, self._read(role.flips_as)[1])
            if not self.house.several_powers:
                role = self._with_one_action(role)
            self._found[typed] = id_, role
        return self._found[typed]

    def power(self, typed: str) -> Power:
        """An ability of the library or a power of the setup's own, after any modifiers."""
        # Whole first, since a name such as "Night Vision" may begin as a modifier does.
        stack: list[Applied] = []
        words = as_id(typed[:MAX_ROLE_NAME])
        while words not in self._own_powers and (taken := take_modifier(words)):
            stack, words = [*stack, taken[0]], taken[1]
        held = {id_: id_ for id_, ability in ABILITIES.items() if ability.for_roles}
        id_ = _one_of(words, held | {id_: id_ for id_ in self._own_powers}, "ability")
        if id_ in self._own_powers:
            with about(id_, "power"):
                power = own_power(id_, self._own_powers[id_])
        else:
            power = _for_the_host(Power(ability=id_))
        if whole := [str(applied) for applied in stack if applied.modifier.scope == "role"]:
            raise UnplayableError(f"{whole[0]} applies to a whole role: put it among the modifiers")
        return modified(Role(name="", side="", powers=(power,)), stack).powers[0]

    def item(self, id_: str) -> ItemKind:
        own = self._own_items[id_]
        with about(id_, "item"):
            return held_item(id_, own, self.power(own.power) if own.power else None)

    def faults(self, named: Iterable[str] = ()) -> list[str]:
        """All that is wrong with the setup's own definitions, and with these roles."""
        faults = list(naming_faults(self.own, self.sides))
        _each(self._own_powers, self.power, faults)
        _each(self._own_items, self.item, faults)
        for typed in dict.fromkeys((*self._own_roles, *named)):
            with _noting(faults):
                self.find(typed)
        return list(dict.fromkeys(faults))

    def shipped_as(self, name: str) -> str:
        """The id of the ruleset's or the library's role of this name or id, if there is one."""
        words = as_id(name)
        is_unknown = self._is_first_format and came_later(words)
        return index(self.base.id).get(words) or ("" if is_unknown else index(None).get(words, ""))

    def doubts(self) -> Iterator[str]:
        """A fault for each name that could mean two things, among the roles found so far."""
        names = Counter(as_id(role.name) for role in self._own_roles.values())
        for words, id_ in self._by_name.items():
            if self.shipped_as(words):
                yield (
                    f'"{words}" is both a role of the library and the name of your own role'
                    f' "{id_}"; give yours another name, or write "{id_}" to deal it'
                )
            elif names[words] > 1:
                yield f'"{words}" is the name of several roles of your own; write the id of one'
        for words, count in Counter(as_id(side.name) for side in self.own.sides.values()).items():
            if words and count > 1 and words not in self.sides:
                yield f'several sides are named "{words}"; give each a name of its own'

    def replacements(self) -> list[str]:
        """A warning for each own role that takes a shipped one's id, and is no edit of it."""
        return [
            f'Your own role "{id_}" is dealt in place of the library\'s, and has none of its'
            " abilities unless you list them. To deal both, give yours another id."
            for id_, role in self._own_roles.items()
            if self.shipped_as(id_) and not role.based_on
        ]

    def readable(self, named: Iterable[str]) -> dict[str, str]:
        """The id of each of these roles that has no fault."""
        ids = {}
        for typed in dict.fromkeys(named):
            with _noting([]):
                ids[typed] = self.find(typed)[0]
        return ids

    def rules(self, named: Iterable[str]) -> Ruleset:
        """One game's rules: these roles, and those that they can turn into."""
        roles: dict[str, Role] = {}
        wanted = [*named, *(v.brings_role for v in variants(self.house) if v.brings_role)]
        for typed in wanted:
            id_, role = self.find(typed)
            if id_ not in roles:
                roles[id_] = role
                wanted += role.turns_into
        # Sorted, so that nothing in the rules follows the order of the seats.
        return Ruleset(
            id=self.base.id,
            name=self.base.name,
            options=self.house,
            sides={id_: self.sides[id_] for id_ in sorted({r.side for r in roles.values()})},
            roles=dict(sorted(roles.items())),
            chats={c: self.chats[c] for c in sorted({c for r in roles.values() for c in r.chats})},
            items=dict(_each(sorted(self._own_items), lambda id_: (id_, self.item(id_)), [])),
        )

    def _read(self, typed: str) -> Found:
        id_, role = self._names.read(typed)
        if role.power("recruit"):
            if self.sides[role.side].kind != "gang" or role.ally:
                raise UnplayableError(
                    FaultOf.the("role", typed, "only a member of a gang can recruit")
                )
            role = role.model_copy(update={"recruits_as": f"{role.side}_recruit"})
        if role.power(BY_HAND.ability):
            role = role.model_copy(update={"powers": tuple(map(_for_the_host, role.powers))})
        return id_, role

    def _own_role(self, words: str) -> Found | None:
        if not (id_ := words if words in self._own_roles else words and self._own_names.get(words)):
            return None
        if words != id_:
            self._by_name[words] = id_
        if self._being_defined[1:] or id_ in self._being_defined:
            raise UnplayableError("a false card or flip must be a role that has neither")
        self._being_defined.append(id_)
        try:
            with about(id_):
                return id_, self._define(id_, self._own_roles[id_])
        finally:
            self._being_defined.pop()

    def _define(self, id_: str, own: OwnRole) -> Role:
        faults: list[str] = []
        core_id, role = "", NO_POWER
        with _noting(faults):
            if own.based_on:
                words = as_id(own.based_on)
                found = self._shipped.whole(words) or self._shipped.staple(words)
                core_id, role = found or self._shipped.read(own.based_on)
        with _noting(faults):
            if own.side:
                role = moved(role, self._side_id(own.side), self.sides)
        powers = {power.ability: power for power in role.powers}
        powers |= {power.ability: power for power in _each(own.abilities, self.power, faults)}
        items = _each(own.items, self._item_id, faults)
        chats = _each(own.chats, lambda c: _one_of(c, {k: k for k in self.chats}, "chat"), faults)
        stack = [one for some in _each(own.modifiers, _modifiers, faults) for one in some]
        if faults:
            raise UnplayableError(*faults)
        name = own.name or titled(id_)
        same_powers = core_id and not (own.abilities or own.text or role.vanilla)
        changes = {
            "name": name,
            "known_as": known_as(core_id, role, stack)
            if same_powers
            else as_id(name).removeprefix(f"{as_id(self.sides[role.side].name)}_"),
            "powers": tuple(powers.values()),
            "chats": tuple(dict.fromkeys((*role.chats, *chats))),
            "inspects_as": own.reads_as or role.inspects_as,
            "one_action": own.one_action or role.one_action,
            "vanilla": role.vanilla
            and not (powers or chats or own.text or own.reads_as or own.fact),
            "shown_as": self._card_id(own, role),
            "flips_as": self._read(own.flips_as)[0] if own.flips_as else role.flips_as,
            "text": own.text or role.text,
            "flavour": own.flavour,
            "fact": own.fact or role.fact,
            "goal": own.goal,
            "items": tuple(items),
        }
        role = modified(role.model_copy(update=changes), stack)
        refuse_idle_traits(role, self.sides[role.side])
        return role

    def _item_id(self, typed: str) -> str:
        id_ = _one_of(typed, {id_: id_ for id_ in self._own_items}, "item")
        self.item(id_)
        return id_

    def _side_id(self, typed: str) -> str:
        return self._names.side(as_id(typed)) or _one_of(typed, self._names.side_words, "side")

    def _card_id(self, own: OwnRole, based_on: Role) -> str | None:
        """Where it starts from a false role, its card is that role's with the same modifiers."""
        if own.shown_as:
            return self._read(own.shown_as)[0]
        if not based_on.shown_as:
            return None
        card = self._shipped.read(based_on.shown_as)[1]
        side = [] if card.side == based_on.side else [based_on.side]
        return self._shipped.read(" ".join([*own.modifiers, *side, based_on.shown_as]))[0]

    def _with_one_action(self, role: Role) -> Role:
        """Only where there is a choice to make, so that no other card speaks of it."""
        powers = (self._read(role.shown_as)[1] if role.shown_as else role).powers
        nightly = [p for p in powers if ABILITIES[p.ability].timing == "night" and not p.by_day]
        return role.model_copy(update={"one_action": True}) if len(nightly) > 1 else role

    def _with_false_card(self, role: Role, card_id: str) -> Role:
        card = self._read(card_id)[1]
        # Its forms are its card's.
        role = role.model_copy(update={"one_action": card.one_action})
        refuse_false_card(role, card, self.sides)
        return role


def _for_the_host(power: Power) -> Power:
    is_free_text = power.ability == BY_HAND.ability and not power.ruled
    return power.model_copy(update={"ruled": BY_HAND.ruled}) if is_free_text else power


def _modifiers(typed: str) -> list[Applied]:
    stack, rest = take_modifiers(as_id(typed[:MAX_ROLE_NAME]))
    if rest or not stack:
        hint = did_you_mean(rest, modifier_words())
        raise UnplayableError(f'unknown modifier "{typed[:60]}"{hint}')
    return stack


def _one_of(typed: str, known: Mapping[str, str], noun: str) -> str:
    if found := known.get(as_id(typed)):
        return found
    raise UnplayableError(f'unknown {noun} "{typed[:60]}"{did_you_mean(typed, known)}')


def _each(typed: Iterable[str], read: Callable[[str], T], faults: list[str]) -> list[T]:
    found = []
    for one in typed:
        with _noting(faults):
            found.append(read(one))
    return found


@contextmanager
def _noting(faults: list[str]) -> Iterator[None]:
    try:
        yield
    except UnplayableError as error:
        faults += error.faults
