"""From a role as someone typed it to the role that the engine plays."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from typing import TypeVar

from rules_engine.abilities import ABILITIES
from rules_engine.library.files import as_id
from rules_engine.library.modifiers import (
    MODIFIERS,
    Applied,
    modified,
    take_modifier,
    take_modifiers,
)
from rules_engine.library.nicknames import PLAIN, in_full
from rules_engine.library.own_powers import BY_HAND, held_item, own_power
from rules_engine.library.own_sides import all_chats, all_sides, by_id, naming_faults, titled
from rules_engine.library.shipped import STAPLES, library, ruleset, rulesets
from rules_engine.moments import variants
from rules_engine.rules.additions import MAX_ROLE_NAME, Additions, OwnRole
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import ItemKind, Power, Role
from rules_engine.rules.ruleset import Ruleset, bare_id
from rules_engine.rules.wins import BYSTANDERS
from rules_engine.text.words import did_you_mean

# Words for a role with no power, which can follow a modifier or a side.
_PLAIN = PLAIN | {"recruit": "town"}

# A role cop learns these without their number.
_COUNTED = ("bulletproof", "ninja", "strongman")

T = TypeVar("T")
Found = tuple[str, Role]


class RoleBook:
    """Every role that one game could name. Its methods raise `UnplayableError`."""

    def __init__(
        self, base: Ruleset, house: HouseRules | None = None, own: Additions | None = None
    ) -> None:
        self.base, self.house, self.own = base, house or base.options, own or Additions()
        self.sides = all_sides(base, self.own)
        self.chats = all_chats(self.own)
        self._own_roles = by_id(self.own.custom_roles)
        self._own_powers = by_id(self.own.powers)
        self._own_items = by_id(self.own.items)
        self._own_names = {as_id(role.name): id_ for id_, role in self._own_roles.items()}
        self._side_words = {as_id(side.name): id_ for id_, side in self.sides.items()}
        self._side_words |= {id_: id_ for id_ in self.sides}
        self._found: dict[str, Found] = {}
        # Words that were read as an own role's name, with that role's id.
        self._by_name: dict[str, str] = {}

    def find(self, typed: str) -> Found:
        """The id and the role. Finding that id gives the same again."""
        if typed not in self._found:
            id_, role = self._read(typed, own=True)
            if role.power("recruit"):
                if self.sides[role.side].kind != "gang" or role.ally:
                    raise UnplayableError(f'role "{typed}": only a member of a gang can recruit')
                role = role.model_copy(update={"recruits_as": f"{role.side}_recruit"})
            if role.power(BY_HAND.ability):
                role = role.model_copy(update={"powers": tuple(map(_for_the_host, role.powers))})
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
            with _about(id_, "power"):
                power = own_power(id_, self._own_powers[id_])
        else:
            power = _for_the_host(Power(ability=id_))
        if whole := [str(applied) for applied in stack if applied.modifier.scope == "role"]:
            raise UnplayableError(f"{whole[0]} applies to a whole role: put it among the modifiers")
        return modified(Role(name="", side="", powers=(power,)), stack, gang_kill=False).powers[0]

    def item(self, id_: str) -> ItemKind:
        own = self._own_items[id_]
        with _about(id_, "item"):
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
        return _index(self.base.id).get(words) or _index(None).get(words) or ""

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

    def _read(self, typed: str, *, own: bool) -> Found:
        """A nickname is tried last, so that it never hides a role that has that name."""
        try:
            return self._read_as_spelt(typed, own=own)
        except UnplayableError:
            words = in_full(as_id(typed)) if len(typed) <= MAX_ROLE_NAME else typed
            for id_, role in self.base.roles.items():
                if role.vanilla and role.side == PLAIN.get(words) and words not in self._own_roles:
                    return id_, role.under(self.house)
            with suppress(UnplayableError):
                if words != as_id(typed):
                    return self._read_as_spelt(words, own=own)
            raise

    def _read_as_spelt(self, typed: str, *, own: bool) -> Found:
        if len(typed) > MAX_ROLE_NAME:
            raise UnplayableError(f'"{typed[:40]}..." is over {MAX_ROLE_NAME} characters long')
        words = as_id(typed)
        if found := self._whole(words, own=own):
            return found
        parts: list[Applied | str] = []
        while words:
            with _about(typed):
                taken = take_modifier(words) or self._take_side(words, parts)
            if not taken:
                raise self._unknown(typed, words, begun=bool(parts))
            parts.append(taken[0])
            words = taken[1]
            if core := self._whole(words, own=own) or self._staple(words):
                with _about(typed):
                    return self._compose(parts, words, core)
        if not any(isinstance(part, Applied) for part in parts):
            raise self._unknown(typed, as_id(typed), begun=False)
        with _about(typed):
            return self._compose(parts, "", self._implied(parts, own=own))

    def _implied(self, parts: list[Applied | str], *, own: bool) -> Found:
        """With no role named it is a plain one, but a "Serial Killer" names his role too."""
        for side in parts:
            if isinstance(side, str) and self.sides[side].kind == "neutral":
                borrowed = (self._from(book, side) for book in rulesets().values())
                for found in (self._whole(side, own=own), *borrowed):
                    if found and found[1].side == side:
                        return found
        return "", Role(name="", side="town", vanilla=True)

    def _whole(self, words: str, *, own: bool) -> Found | None:
        """A role that has just this id or name."""
        if own and words and (words in self._own_roles or words in self._own_names):
            id_ = words if words in self._own_roles else self._own_names[words]
            if words != id_:
                self._by_name[words] = id_
            with _about(id_):
                return id_, self._define(id_, self._own_roles[id_])
        source, dot, wanted = words.rpartition(".")
        if dot:
            return self._from(rulesets()[source], wanted) if source in rulesets() else None
        if found := self._from(self.base, words):
            return found
        in_library = _index(None).get(words)
        return (in_library, library().roles[in_library].under(self.house)) if in_library else None

    def _from(self, book: Ruleset, words: str) -> Found | None:
        if not (id_ := _index(book.id).get(words)):
            return None
        source = "" if book.id == self.base.id else book.id
        role = book.roles[id_].under(self.house).borrowed(source)
        return f"{source}.{id_}" if source else id_, role

    def _staple(self, words: str) -> Found | None:
        if words in _PLAIN:
            return "", Role(name=titled(words), side=_PLAIN[words], vanilla=True)
        return self._from(ruleset(STAPLES), words)

    def _take_side(self, words: str, parts: list[Applied | str]) -> tuple[str, str] | None:
        if not any(isinstance(part, str) for part in parts):
            for word in sorted(self._side_words, key=len, reverse=True):
                if words == word or words.startswith(f"{word}_"):
                    return self._side_words[word], words[len(word) + 1 :]
        return None

    def _compose(self, parts: list[Applied | str], words: str, core: Found) -> Found:
        core_id, role = core
        side = next((part for part in parts if isinstance(part, str)), None)
        if core_id and parts == [role.side]:
            return core
        if side and side != role.side == core_id and self.sides[role.side].win in BYSTANDERS:
            raise UnplayableError(f"a {role.name} is a side of its own, and can join no other")
        stack = [one for part in parts if isinstance(part, Applied) for one in _meant(part, role)]
        stack = stack if role.powers else _counted(stack)
        name = role.name.removeprefix(f"{self.sides[role.side].name} ") if side else role.name
        name = name if words else ""
        titles = [self.sides[p].name if isinstance(p, str) else str(p) for p in parts]
        changes = {
            "name": " ".join([*titles, name]).strip(),
            "known_as": _known_as(core_id, role, stack),
        }
        role = self._finish(self._moved(role, side or role.side), stack)
        id_ = "_".join(filter(None, [*(as_id(str(part)) for part in parts), words]))
        # "one-shot" becomes "1-shot" in the id, which may be the name of a role already.
        return self._whole(id_, own=False) or (id_, role.model_copy(update=changes))

    def _define(self, id_: str, own: OwnRole) -> Role:
        faults: list[str] = []
        core_id, role = "", Role(name="", side="town", vanilla=True)
        with _noting(faults):
            if own.based_on:
                words = as_id(own.based_on)
                found = self._whole(words, own=False) or self._staple(words)
                core_id, role = found or self._read(own.based_on, own=False)
        with _noting(faults):
            if own.side:
                role = self._moved(role, _one_of(own.side, self._side_words, "side"))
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
            "known_as": _known_as(core_id, role, stack)
            if same_powers
            else as_id(name).removeprefix(f"{as_id(self.sides[role.side].name)}_"),
            "powers": tuple(powers.values()),
            "chats": tuple(dict.fromkeys((*role.chats, *chats))),
            "inspects_as": own.reads_as or role.inspects_as,
            "one_action": own.one_action or role.one_action,
            "vanilla": role.vanilla and not (powers or chats or own.text or own.reads_as),
            "text": own.text or role.text,
            "flavour": own.flavour,
            "goal": own.goal,
            "items": tuple(items),
        }
        return self._finish(role.model_copy(update=changes), stack)

    def _item_id(self, typed: str) -> str:
        id_ = _one_of(typed, {id_: id_ for id_ in self._own_items}, "item")
        self.item(id_)
        return id_

    def _moved(self, role: Role, side: str) -> Role:
        if side == role.side:
            return role
        ally = role.ally and self.sides[side].kind == "gang"
        # An heir would change sides on succeeding.
        return role.model_copy(update={"side": side, "ally": ally, "succeeds": None})

    def _finish(self, role: Role, stack: list[Applied]) -> Role:
        side = self.sides[role.side]
        return modified(role, stack, gang_kill=side.kind == "gang" and side.kills and not role.ally)

    def _unknown(self, typed: str, words: str, *, begun: bool) -> UnplayableError:
        source_id, _, wanted = words.rpartition(".")
        source = ruleset(source_id) if source_id else self.base
        known = [*source.roles, *(() if source_id else (*self._own_roles, *library().roles))]
        if others := [book.id for book in rulesets().values() if wanted in book.roles]:
            hint = f'; to borrow it, write "{others[0]}.{wanted}"'
        else:
            known += ruleset(STAPLES).roles if begun else ()
            hint = did_you_mean(wanted, known) or did_you_mean(as_id(typed), known)
            start, _, last = wanted.rpartition("_")
            if start and last in known:
                hint = did_you_mean(start, _modifier_words()) or hint
            if re.match(r"(\d+x?|x\d+)_(?!shot|vote)", wanted):
                hint = '; list a role once for each seat, or limit its uses as in "2-shot"'
        return UnplayableError(f'unknown role "{typed}" in {source.id}{hint}')


@cache
def _index(ruleset_id: str | None) -> dict[str, str]:
    """The ids of a ruleset's roles, or the library's, by id and by name."""
    roles = rulesets()[ruleset_id].roles if ruleset_id else library().roles
    return {as_id(role.name): id_ for id_, role in roles.items()} | {id_: id_ for id_ in roles}


def _meant(applied: Applied, role: Role) -> list[Applied]:
    """A "1-shot Strongman Vigilante" has one shot; a "1-shot Strongman Goon" one strong kill."""
    if applied.modifier.id in ("ninja", "strongman") and applied.number and role.powers:
        return [Applied(MODIFIERS["shots"], applied.number), Applied(applied.modifier)]
    return [applied]


def _counted(stack: list[Applied]) -> list[Applied]:
    """With no ability to limit, the shots of a "1-shot Mafia Strongman" are its strong kills."""
    shots = [a for a in stack if a.modifier.id == "shots"]
    traits = [a for a in stack if a.modifier.id in _COUNTED and a.number is None]
    if len(shots) != 1 or len(traits) != 1:
        return stack
    return [
        Applied(a.modifier, shots[0].number) if a in traits else a for a in stack if a not in shots
    ]


def _known_as(core_id: str, core: Role, stack: list[Applied]) -> str:
    if core.vanilla:
        return "_".join(
            as_id(a.modifier.title if a.modifier.id in _COUNTED else str(a)) for a in stack
        )
    return core.known_as or bare_id(core_id, core)


def _for_the_host(power: Power) -> Power:
    is_free_text = power.ability == BY_HAND.ability and not power.ruled
    return power.model_copy(update={"ruled": BY_HAND.ruled}) if is_free_text else power


def _modifiers(typed: str) -> list[Applied]:
    stack, rest = take_modifiers(as_id(typed[:MAX_ROLE_NAME]))
    if rest or not stack:
        hint = did_you_mean(rest, _modifier_words())
        raise UnplayableError(f'unknown modifier "{typed[:60]}"{hint}')
    return stack


def _modifier_words() -> list[str]:
    needs_number = (m for m in MODIFIERS.values() if m.parameter and m.parameter.required)
    spelt = {m.id: m.spell(2) for m in needs_number}
    return [spelt.get(m.id, m.title) for m in MODIFIERS.values()]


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


@contextmanager
def _about(name: str, noun: str = "role") -> Iterator[None]:
    try:
        yield
    except UnplayableError as error:
        raise UnplayableError(*(f'{noun} "{name}": {fault}' for fault in error.faults)) from None
