"""A role's name cut into its terms: sides, modifiers, the names of roles, and what parts them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules_engine.library.files import as_id
from rules_engine.library.modifiers import Applied, take_modifier
from rules_engine.library.nicknames import AND, OR, THIRD_PARTY, WITH
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.roles import Role

Found = tuple[str, Role]

ENABLER = "enabler"
# No name of the library has more. A setup's own may, where it comes last.
_MOST_WORDS = 8
# Far more than any role has. A setup of 200 longer names would take seconds to refuse.
MOST_TERMS = 30


class Name(NamedTuple):
    words: str
    # Empty for a word such as "goon", which is a role only beside a side or a modifier.
    id: str
    role: Role


class OnSide(NamedTuple):
    id: str


# A string is one of the words for punctuation, "third_party" or "enabler".
Term = Name | OnSide | Applied | str


class UnknownWordsError(UnplayableError):
    """As opposed to a name that is understood, and makes no sense."""

    def __init__(self, *faults: str, rest: str = "", begun: bool = False) -> None:
        super().__init__(*faults)
        self.rest, self.begun = rest, begun


@dataclass(frozen=True, slots=True)
class Vocabulary:
    """What some words, joined as an id, mean in one game."""

    # Told whether they stand in a kit.
    role: Callable[[str, bool], Found | None]
    side: Callable[[str], str | None]


def cut(words: str, known: Vocabulary) -> list[Term]:
    """Raises `UnknownWordsError` at the first word that begins no term."""
    terms: list[Term] = []
    in_kit = False
    while words:
        if len(terms) >= MOST_TERMS:
            raise UnplayableError(f"a name can have at most {MOST_TERMS} parts")
        sides = {term.id for term in terms if isinstance(term, OnSide)}
        if not (taken := _take(words, known, sides, in_kit=in_kit)):
            raise UnknownWordsError(rest=words, begun=bool(terms))
        term, words = taken
        in_kit = term == WITH or (in_kit and term != AND)
        if not (isinstance(term, OnSide) and sides):
            terms.append(term)
    return terms


def spelt(term: Term) -> str:
    """As it stands in an id."""
    if isinstance(term, Name):
        return term.words
    return term.id if isinstance(term, OnSide) else as_id(str(term))


def _is_side_and_role(words: list[str], known: Vocabulary) -> bool:
    """In "Mafia Tracker Enabler" the side is the whole role's, though a Mafia Tracker is one."""
    return bool(words[1:] and known.side(words[0]) and known.role("_".join(words[1:]), False))


def _take(
    words: str, known: Vocabulary, sides: set[str], *, in_kit: bool
) -> tuple[Term, str] | None:
    """The longest term wins, so that "Cult Leader" and "Day Vigilante" stay whole."""
    if found := known.role(words, in_kit):
        return Name(words, *found), ""
    modifier, parts = take_modifier(words), words.split("_")
    for size in range(min(len(parts), _MOST_WORDS), 0, -1):
        head, rest = "_".join(parts[:size]), "_".join(parts[size:])
        if modifier and len(modifier[1]) <= len(rest):
            return modifier
        side, found = known.side(head), known.role(head, in_kit)
        # The number in "Mafia 2-Shot Cop" names no gang.
        is_count = (
            side and head[-1].isdigit() and size > 1 and take_modifier("_".join(parts[size - 1 :]))
        )
        if side and sides <= {side} and not is_count:
            return OnSide(side), rest
        if found and not _is_side_and_role(parts[:size], known):
            return Name(head, *found), rest
        if head in (AND, OR, WITH, THIRD_PARTY, ENABLER):
            return head, rest
    return None
