"""Bringing an item that the host has just made up into a game in progress."""

from rules_engine.game.state import State
from rules_engine.library.role_book import RoleBook
from rules_engine.library.shipped import ruleset
from rules_engine.rules.additions import Additions, OwnItem, OwnPower
from rules_engine.rules.faults import UnplayableError

MAX_ITEMS = 200
# What an item's `power` calls one that is made up along with it.
NEW_POWER = "the_new_power"


def with_item(
    state: State, item: OwnItem, own: Additions, new_power: OwnPower | None = None
) -> tuple[State, str]:
    """A state whose rules hold the item, and its id. Raises `UnplayableError`.

    `own` is the game's setup, whose powers the item can give.
    """
    rules = state.rules
    powers = own.powers | ({NEW_POWER: new_power} if new_power else {})
    book = RoleBook(ruleset(rules.id), rules.options, Additions(powers=powers, items={"new": item}))
    made = book.item("new")
    for id_, known in rules.items.items():
        if known == made:
            return state, id_
    if len(rules.items) >= MAX_ITEMS:
        raise UnplayableError(f"a game can have {MAX_ITEMS} kinds of item")
    # No id of a setup's has a hyphen.
    id_, widened = f"made-{len(rules.items)}", state.copy()
    widened.rules = rules.model_copy(update={"items": rules.items | {id_: made}}).in_order()
    return widened, id_
