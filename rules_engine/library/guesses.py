"""One name as a role, or else why it is none and what its host may have meant."""

from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from rules_engine.library.files import as_id
from rules_engine.library.modifiers import MODIFIERS
from rules_engine.library.nicknames import in_full
from rules_engine.library.role_book import RoleBook
from rules_engine.library.shipped import STAPLES, library, ruleset, rulesets
from rules_engine.rules.additions import MAX_ROLE_NAME
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.roles import Role

MOST_GUESSES = 3
_MOST_TRIES = 30
_MOST_WORDS = 12
_CLOSE = 65


@dataclass(frozen=True, slots=True)
class NameReading:
    # Empty if the name is refused.
    id: str = ""
    role: Role | None = None
    fault: str = ""
    # Names that the book can read, the closest first. They are offered, and never assumed.
    nearest: tuple[str, ...] = ()


def read_name(book: RoleBook, typed: str) -> NameReading:
    try:
        return NameReading(*book.find(typed))
    except UnplayableError as error:
        return NameReading(fault="; ".join(error.faults), nearest=_nearest(book, typed))


def _nearest(book: RoleBook, typed: str) -> tuple[str, ...]:
    words = in_full(typed[:MAX_ROLE_NAME]).split("_")[:_MOST_WORDS]
    tries = dict.fromkeys(name for _, name in sorted(_mended(book, words), reverse=True))
    found: dict[str, str] = {}
    for name, id_ in book.readable(list(tries)[:_MOST_TRIES]).items():
        title = book.find(name)[1].name
        found.setdefault(id_, title if book.readable([title]).get(title) == id_ else id_)
    return tuple(found.values())[:MOST_GUESSES]


def _mended(book: RoleBook, words: list[str]) -> Iterator[tuple[float, str]]:
    """The name with one run of its words replaced or left out, and how close that is."""
    known = _known_words(book)
    for start in range(len(words)):
        for end in range(start + 1, min(start + 3, len(words)) + 1):
            before, run, after = words[:start], "_".join(words[start:end]), words[end:]
            close = process.extract(run, known, scorer=fuzz.ratio, score_cutoff=_CLOSE, limit=3)
            for word, score, _ in close:
                if word != run:
                    yield score, "_".join([*before, word, *after])
            for other in rulesets().values():
                if run in other.roles and other is not book.base:
                    yield _CLOSE, "_".join([*before, f"{other.id}.{run}", *after])
            # What is left must be more than a side, or every name would be near a plain role.
            if (rest := "_".join([*before, *after])) and rest not in book.sides:
                yield _CLOSE - (end - start), rest


def _known_words(book: RoleBook) -> list[str]:
    own = (as_id(role.name or id_) for id_, role in book.own.custom_roles.items())
    roles = [*own, *book.base.roles, *library().roles, *ruleset(STAPLES).roles]
    modifiers = (as_id(m.title) for m in MODIFIERS.values() if "X" not in m.title)
    return list(dict.fromkeys([*roles, *modifiers, "town", "mafia", "townie", "goon", "shot"]))
