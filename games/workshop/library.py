"""The roles that a setup can choose from, in groups."""

from collections import defaultdict

from games.workshop.draft import Draft, DraftRole
from rules_engine import catalogue, rulesets
from rules_engine.abilities import ABILITIES
from rules_engine.library.catalogue import LIBRARY, RoleEntry
from rules_engine.library.role_book import RoleBook

OWN = "This setup's own"
_TOWN = {
    "investigative": "Town: investigating",
    "protective": "Town: protecting",
    "killing": "Town: killing",
}
_PLAIN, _OTHER, _GANGS, _ALONE = "No powers", "Town: other roles", "Mafia and gangs", "On their own"
_ORDER = (OWN, _PLAIN, *_TOWN.values(), _OTHER, _GANGS, _ALONE)


def groups(draft: Draft, *, own: bool = True) -> dict[str, list[DraftRole]]:
    found: dict[str, list[DraftRole]] = defaultdict(list, {heading: [] for heading in _ORDER})
    if own:
        found[OWN] = [draft.entry(id_) for id_ in draft.own_roles]
    # One of the setup's own roles takes the place of any other with its id or name.
    taken = {*draft.own_roles} if own else set()
    book = RoleBook(draft.base)
    for role in catalogue(draft.base.id).roles:
        if (draft.id_of(role.id) if own else role.id) not in taken:
            found[_heading(book, role)].append(DraftRole(role.id, role.card.role, role.card))
    return {heading: entries for heading, entries in found.items() if entries}


def matches(entry: DraftRole, query: str) -> bool:
    card = entry.card
    text = " ".join((entry.name, card.side, *card.powers) if card else (entry.name,)).casefold()
    return all(word in text for word in query.casefold().split())


def _heading(book: RoleBook, entry: RoleEntry) -> str:
    if entry.source not in (LIBRARY, book.base.id):
        return f"Borrow from {rulesets()[entry.source].name}"
    role = book.find(entry.id)[1]
    if role.vanilla:
        return _PLAIN
    if entry.card.side_kind != "town":
        return _GANGS if entry.card.side_kind == "gang" else _ALONE
    kinds = {str(ABILITIES[power.ability].kind) for power in role.powers}
    return _TOWN.get(kinds.pop(), _OTHER) if len(kinds) == 1 else _OTHER
