"""Several roles as one: a "Doctor Neighbor", and a jack of all trades with its kit."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules_engine.library.modifiers import MODIFIERS, Applied
from rules_engine.library.modifying import modified, passives_of
from rules_engine.library.nicknames import JACK, OR
from rules_engine.library.terms import Name, Term
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.passives import COUNTED
from rules_engine.rules.roles import Power, Role

NO_POWER = Role(name="", side="town", vanilla=True)

# The whole role has its own.
_NOT_JOINED = {"name", "side", "vanilla", "known_as", "counts", "shown_as"}


def joined(roles: Sequence[Role]) -> Role:
    """With the powers and traits of each. They are on one side already."""
    if len(roles) == 1:
        return roles[0]
    if sum(role.backup for role in roles) > 1:
        raise UnplayableError("it can back up only one role")
    fields: dict[str, Any] = {}
    for place, role in enumerate(roles):
        for other in roles[:place]:
            _refuse_overlap(other, role)
        for name, value in _traits(role).items():
            is_list = isinstance(value, tuple)
            fields[name] = (*fields.get(name, ()), *value) if is_list else value
    return Role(name="", side=roles[0].side, joined=True, **fields)


def _traits(role: Role) -> dict[str, Any]:
    return {
        name: getattr(role, name)
        for name, field in Role.model_fields.items()
        if name not in _NOT_JOINED and getattr(role, name) != field.default
    }


def _refuse_overlap(first: Role, second: Role) -> None:
    """One of the two would be lost."""
    ours, theirs = _traits(first), _traits(second)
    shared = {name for name in ours.keys() & theirs.keys() if not isinstance(ours[name], tuple)}
    both = f"{first.name or 'a modifier'} and {second.name or 'a modifier'}"
    if any(ours[name] != theirs[name] for name in shared):
        raise UnplayableError(f"{both} contradict each other")
    if (
        any(second.power(power.ability) for power in first.powers)
        or set(first.chats) & set(second.chats)
        or shared & set(passives_of(first))
    ):
        raise UnplayableError(f"{both} give the same power, and a role can hold it only once")


def with_kit(jack: Name, terms: Sequence[Term]) -> Name:
    """Each thing in the kit has one shot, unless it says otherwise or is listed again."""
    items = list(_items(terms))
    if not items:
        raise UnplayableError("its kit is empty")
    distinct = [item for place, item in enumerate(items) if item not in items[:place]]
    kit = joined([_as_tool(*item, times=items.count(item)) for item in distinct])
    titles = (" ".join([*map(str, stack), name.role.name]).strip() for stack, name in items)
    words = (
        "_".join(filter(None, [*(applied.words for applied in stack), name.words]))
        for stack, name in items
    )
    changes = {
        "name": f"{jack.role.name} ({'/'.join(titles)})",
        "side": jack.role.side,
        "known_as": JACK,
        "one_action": True,
        "joined": False,
    }
    id_ = f"{JACK}_with_{f'_{OR}_'.join(words)}"
    return Name(id_, id_, kit.model_copy(update=changes))


def _items(terms: Sequence[Term]) -> Iterator[tuple[list[Applied], Name]]:
    """A name ends an item, and so does a passive such as Ninja, so that spaces can part them."""
    items: list[tuple[list[Applied], Name]] = []
    stack: list[Applied] = []
    is_open = False
    for term in (*terms, OR):
        if isinstance(term, Name):
            items.append((stack, term._replace(words=term.id or term.words)))
        elif isinstance(term, Applied) and term.modifier.id in (*COUNTED, "ascetic"):
            items.append(([*stack, term], Name("", "", NO_POWER)))
        elif isinstance(term, Applied) and term.modifier.scope != "role":
            stack.append(term)
            continue
        elif term != OR:
            raise UnplayableError("a kit can hold only powers: write the rest outside the brackets")
        elif stack and is_open:
            items[-1][0].extend(stack)
        elif stack:
            raise UnplayableError(f"{stack[0]} stands alone in its kit")
        stack, is_open = [], term != OR
    return iter(items)


def _as_tool(stack: list[Applied], name: Name, *, times: int) -> Role:
    role = name.role
    if role.shown_as or role.one_action or (name.words and _traits(role).keys() - {"powers"}):
        raise UnplayableError(f"{role.name} cannot be part of a kit: write it outside the brackets")
    if name.words and not role.powers:
        raise UnplayableError(f"{role.name} has no power to put in a kit")
    # A passive is switched on, so that the jack chooses its night as for any other power.
    switch = [] if role.powers else [Applied(MODIFIERS["activated"])]
    role = modified(role, [*switch, *stack])
    return role.model_copy(update={"powers": tuple(_shots(p, times) for p in role.powers)})


def _shots(power: Power, times: int) -> Power:
    return power.model_copy(update={"shots": (power.shots or 1) * times})
