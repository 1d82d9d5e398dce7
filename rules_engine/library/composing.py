"""The role that a name's terms add up to."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rules_engine.library.joining import NO_POWER, joined, with_kit
from rules_engine.library.modifiers import MODIFIERS, Applied
from rules_engine.library.modifying import clashes, modified, refuse_idle_traits
from rules_engine.library.nicknames import AND, JACK, THIRD_PARTY, WITH
from rules_engine.library.terms import Found, Name, OnSide, Term, UnknownWordsError, spelt
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.passives import COUNTED
from rules_engine.rules.roles import Role, Side
from rules_engine.rules.ruleset import bare_id
from rules_engine.rules.wins import BYSTANDERS

_NO_NAME = Name("", "", NO_POWER)
# Plain roles that say nothing of a side.
_SIDELESS = ("", "vanilla", "recruit")
_OWN_KILLS = ("shoot", "stab", "ignite")


@dataclass(slots=True)
class _Piece:
    """One name, with the modifiers that belong to it."""

    name: Name
    stack: list[Applied] = field(default_factory=list)


def grouped(terms: Sequence[Term]) -> list[Term]:
    """A kit becomes part of its jack's name, and only separators that matter are left."""
    found: list[Term] = []
    rest = list(terms)
    while rest:
        term, last = rest.pop(0), found[-1] if found else None
        if term == WITH and isinstance(last, Name) and last.id == JACK:
            size = rest.index(AND) if AND in rest else len(rest)
            found[-1], rest = with_kit(last, rest[:size]), rest[size:]
        elif term == AND:
            parts_two = any(isinstance(later, Name | Applied) for later in rest)
            found += [term] if parts_two and isinstance(last, Applied) else []
        elif isinstance(term, str) and term != THIRD_PARTY:
            raise UnknownWordsError(rest=term, begun=True)
        else:
            found.append(term)
    return found


def compose(terms: Sequence[Term], sides: Mapping[str, Side], brought: Found | None) -> Found:
    """`brought` is the role that its side stands for, as a "Serial Killer Cop" also kills."""
    is_third_party = THIRD_PARTY in terms
    terms = [term for term in terms if term != THIRD_PARTY]
    names = [term for term in terms if isinstance(term, Name)]
    if sum(name.role.vanilla for name in names) > 1 or not terms:
        raise UnknownWordsError()
    side = _side(terms, names, sides)
    if is_third_party:
        _refuse_main_side(side, names, sides)
    adds_nothing = [term for term in terms if term != OnSide(side)] == names[:1]
    if adds_nothing and names and names[0].id and names[0].role.side == side:
        refuse_idle_traits(names[0].role, sides[side])
        return names[0].id, names[0].role
    pieces, last = _pieces(_with_brought(terms, names, brought))
    roles = [_shaped(piece, last, side, sides, alone=len(pieces) == 1) for piece in pieces]
    role = modified(joined(roles), last)
    refuse_idle_traits(role, sides[side])
    named = [piece for piece in pieces if not piece.name.role.vanilla] or pieces
    known = (known_as(piece.name.id, piece.name.role, piece.stack) for piece in named)
    changes = {"name": _title(terms, sides), "known_as": "_".join(filter(None, known))}
    return "_".join(map(spelt, terms)), role.model_copy(update=changes)


def moved(role: Role, side: str, sides: Mapping[str, Side]) -> Role:
    if side == role.side:
        return role
    ally = role.ally and sides[side].kind == "gang"
    reading = sides[side].reads_as if ally and role.inspects_as == "mafia" else None
    # An heir would change sides on succeeding.
    changes = {"side": side, "ally": ally, "succeeds": None}
    return role.model_copy(update=changes | {"inspects_as": reading or role.inspects_as})


def known_as(core_id: str, core: Role, stack: Sequence[Applied]) -> str:
    """What a role cop learns: the role without its modifiers, unless they are all it has."""
    if not core.vanilla:
        return core.known_as or bare_id(core_id, core)
    traits = (a for a in stack if a.modifier.scope == "role" and a.modifier.id != "activated")
    return "_".join(a.modifier.id if a.modifier.id in COUNTED else a.words for a in traits)


def _side(terms: Sequence[Term], names: list[Name], sides: Mapping[str, Side]) -> str:
    """The side that is written, or else that of the names that are not the town's."""
    written = [term.id for term in terms if isinstance(term, OnSide)]
    allies = [name.role.side for name in names if name.role.ally]
    if written == ["town"] and allies and len(names) == 1:
        # It poses as town.
        return allies[0]
    if len(names) > 1:
        written += [name.role.side for name in names if _says_its_side(name)]
    own = [name.role.side for name in names if sides[name.role.side].kind != "town"]
    own.sort(key=lambda side: sides[side].kind != "neutral")
    side = next(iter([*written, *own]), names[0].role.side if names else "town")
    for name in names:
        its = name.role.side
        if its == side:
            continue
        if its == name.id and sides[its].win in BYSTANDERS:
            raise UnplayableError(f"a {name.role.name} is a side of its own, and can join no other")
        is_fixed = its in written or name.role.ally or sides[its].kind == "neutral"
        is_other_gang = sides[its].kind == sides[side].kind == "gang"
        if len(names) > 1 and is_fixed and not is_other_gang:
            raise UnplayableError(
                f"it cannot be on two sides, the {sides[side].name} and the {sides[its].name}"
            )
    return side


def _says_its_side(name: Name) -> bool:
    if name.role.vanilla:
        return name.words not in _SIDELESS
    return name.words.startswith(f"{name.role.side}_")


def _refuse_main_side(side: str, names: list[Name], sides: Mapping[str, Side]) -> None:
    if side in ("town", "mafia") and not any(name.role.ally for name in names):
        raise UnplayableError(
            f"it would play for the {sides[side].name}; a third party needs a goal of its own,"
            ' so add one such as "Survivor" or "Serial Killer"'
        )


def _with_brought(terms: Sequence[Term], names: list[Name], brought: Found | None) -> list[Term]:
    """A "Serial Killer Vigilante" has one attack, and a "Survivor Cop" is only a cop."""
    armed = any(name.role.power(attack) for name in names for attack in _OWN_KILLS)
    if not brought or (names and (armed or not brought[1].powers)):
        return list(terms)
    return [Name(term.id, *brought) if isinstance(term, OnSide) else term for term in terms]


def _pieces(terms: Sequence[Term]) -> tuple[list[_Piece], list[Applied]]:
    """And the modifiers that come last, which are the whole role's."""
    has_role = any(isinstance(term, Name) and not term.role.vanilla for term in terms)
    pieces: list[_Piece] = []
    stack: list[Applied] = []
    follows_name = False
    for term in terms:
        if isinstance(term, Applied):
            stack.append(term)
        elif isinstance(term, Name) and not (has_role and term.role.vanilla):
            pieces.append(_Piece(term, stack))
            stack, follows_name = [], True
        elif term == AND:
            passives, stack = _passives(stack)
            if follows_name:
                pieces[-1].stack += stack
                stack = []
            pieces, follows_name = pieces + passives, False
    # In "Even-Night Ninja Odd-Night Strongman", each passive has its own limits.
    is_timed_apart = any(
        applied.modifier.scope != "role"
        for piece in _passives(stack)[0][1:]
        for applied in piece.stack
    )
    if not (has_role or is_timed_apart or AND in terms):
        plain = pieces[0] if pieces else _Piece(_NO_NAME)
        return [_Piece(plain.name, plain.stack + stack)], []
    passives, stack = _passives(stack)
    if len(pieces) == 1 and follows_name:
        return [_Piece(pieces[0].name, pieces[0].stack + stack), *passives], []
    return [*pieces, *passives] or [_Piece(_NO_NAME)], stack


def _passives(stack: list[Applied]) -> tuple[list[_Piece], list[Applied]]:
    """With no name to stand before, the "Odd-Night" of an "Odd-Night Ninja" is the ninja's."""
    pieces, rest = [], []
    for applied in stack:
        rest.append(applied)
        if applied.modifier.id in COUNTED:
            pieces.append(_Piece(_NO_NAME, rest))
            rest = []
    return pieces, rest


def _shaped(
    piece: _Piece, last: list[Applied], side: str, sides: Mapping[str, Side], *, alone: bool
) -> Role:
    if faults := list(clashes([*piece.stack, *last])):
        raise UnplayableError(*faults)
    role = moved(piece.name.role, side, sides)
    # A lone killer's attack is to him what the shared kill is to a gang.
    limits_powers = role.powers and alone and not sides[side].killer
    return modified(role, list(meant(piece.stack)) if limits_powers else piece.stack)


def meant(stack: list[Applied]) -> Iterator[Applied]:
    """A "1-shot Strongman Vigilante" has one shot; a "1-shot Strongman Goon" one strong kill."""
    is_activated = any(applied.modifier.id == "activated" for applied in stack)
    for applied in stack:
        if applied.modifier.id in ("ninja", "strongman") and applied.number and not is_activated:
            yield from (Applied(MODIFIERS["shots"], applied.number), Applied(applied.modifier))
        else:
            yield applied


def _title(terms: Sequence[Term], sides: Mapping[str, Side]) -> str:
    has_side = any(isinstance(term, OnSide) for term in terms)

    def title(term: Term) -> str:
        if isinstance(term, Name):
            return term.role.name.removeprefix(f"{sides[term.role.side].name} " * has_side)
        return sides[term.id].name if isinstance(term, OnSide) else str(term)

    return " ".join(map(title, terms))
