"""Bringing a role or a side that no deal could have given into a game in progress."""

from rules_engine.game.state import State
from rules_engine.library.own_sides import all_sides, by_id
from rules_engine.library.role_book import RoleBook
from rules_engine.library.shipped import library, ruleset
from rules_engine.moments import VARIANTS
from rules_engine.rules.additions import Additions
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.roles import Side
from rules_engine.rules.ruleset import Ruleset


def with_role(state: State, typed: str, own: Additions | None = None) -> tuple[State, str]:
    """A state whose rules hold the role, and its id for `ChangeRole`. Raises `UnplayableError`.

    What the rules hold already stays as it was frozen. `own` is the game's setup.
    """
    rules = state.rules
    if typed in rules.roles:
        return state, typed
    book = RoleBook(ruleset(rules.id), rules.options, own)
    role_id, role = book.find(typed)
    for variant in VARIANTS:
        if why_not := variant.refuse_giving(role):
            raise UnplayableError(why_not)
    more = book.rules([role_id])
    widened = state.copy()
    widened.rules = Ruleset(
        id=rules.id,
        name=rules.name,
        summary=rules.summary,
        options=rules.options,
        sides=dict(sorted((more.sides | rules.sides).items())),
        roles=dict(sorted((more.roles | rules.roles).items())),
        chats=dict(sorted((more.chats | rules.chats).items())),
        items=more.items | rules.items,
        added=(*rules.added, *(id_ for id_ in more.roles if id_ not in rules.roles)),
    )
    return widened, role_id


def further_sides(rules: Ruleset, own: Additions) -> dict[str, Side]:
    """The setup's own and the library's, where no role of the game is on them."""
    sides = all_sides(ruleset(rules.id), own)
    ids = (*by_id(own.sides), *library().sides)
    return {id_: sides[id_] for id_ in ids if id_ not in rules.sides}


def with_side(state: State, side: str, own: Additions) -> State:
    """A state whose rules hold the side, if it is one of the further ones."""
    rules = state.rules
    if not (found := further_sides(rules, own).get(side)):
        return state
    more = {"sides": rules.sides | {side: found}, "added": (*rules.added, f"@{side}")}
    widened = state.copy()
    widened.rules = rules.model_copy(update=more).in_order()
    return widened
