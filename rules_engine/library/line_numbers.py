"""Which line of a TOML or JSON file a fault is about. Neither parser keeps line numbers."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Self

# Keys and, for the items of a list, numbers from 0.
KeyPath = tuple[str | int, ...]

# A string that is never closed is one token too, or each of its quotes would search to the end.
TOKEN = re.compile(
    r"""\#[^\n]*|\n
    |"{3}(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)|'{3}.*?(?:'{3,5}|\Z)
    |"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?
    |[][{},=:.]|[^][{},=:.\s"'\#]+""",
    re.VERBOSE | re.DOTALL,
)
_QUOTED = re.compile(r'"([^"]*)"')
# Further into a file than this, a fault is not worth the time that its line takes to find.
MAX_TOKENS = 100_000


class Fault(str):
    """A fault that knows where in its file it lies."""

    __slots__ = ("place",)
    place: KeyPath

    @classmethod
    def at(cls, place: KeyPath, text: str) -> Self:
        fault = cls(text)
        fault.place = place
        return fault


class Lines:
    """Where each key and value is, in a text that has already parsed."""

    def __init__(self, text: str, same: Callable[[str], str]) -> None:
        """Words are matched by what `same` makes of them."""
        self._same = same
        self._places: dict[KeyPath, int] = {}
        self._words: dict[str, int] = {}
        # Where a key is given a second time.
        self._repeats: dict[str, int] = {}
        self._is_whole = True
        self._tokens = self._read(text)
        self._next, self._line = next(self._tokens)

    def of(self, fault: str) -> int | None:
        """By its place if it has one, or else by the first word that it quotes."""
        # Put off until a fault names something, so that a file past a limit is refused quickly.
        if not self._words and (isinstance(fault, Fault) or re.search('["(_]', fault)):
            with suppress(RecursionError):
                self._value(()) if self._next == "{" else self._tables()
        if isinstance(fault, Fault):
            place = tuple(self._same(s) if isinstance(s, str) else s for s in fault.place)
            if not self._is_whole:
                return self._places.get(place)
            around = (self._places.get(place[:end]) for end in range(len(place), 0, -1))
            return next(filter(None, around), None)
        # It may quote a megabyte, and these searches cost the square of a word's length.
        fault = fault[:1000]
        words = [self._same(word) for word in _QUOTED.findall(fault.partition("; ")[0])]
        if "twice" in fault and words and words[0] in self._repeats:
            return self._repeats[words[0]]
        # Clashing house rules are named in brackets, and a line-up's faults name roles by id.
        options = re.findall(r"\((\w+)\)", fault)
        found = [self._words.get(word) for word in words[:1]]
        found += [self._places.get(("options", option)) for option in options]
        found += [self._words.get(id_) for id_ in re.findall(r"\b[a-z.]+_[a-z_]+\b", fault)]
        return next(filter(None, found), None)

    def _read(self, text: str) -> Iterator[tuple[str, int]]:
        line, tokens = 1, TOKEN.finditer(text)
        for found in islice(tokens, MAX_TOKENS):
            if found[0][0] not in "#\n":
                yield found[0], line
            line += found[0].count("\n")
        self._is_whole = next(tokens, None) is None
        yield "", line

    def _take(self) -> str:
        taken = self._next
        self._next, self._line = next(self._tokens, ("", self._line))
        return taken

    def _word(self) -> str:
        line, word = self._line, self._same(_unquoted(self._take()))
        self._words.setdefault(word, line)
        return word

    def _key(self) -> tuple[str, ...]:
        key = [self._word()]
        while self._next == ".":
            self._take()
            key.append(self._word())
        return tuple(key)

    def _tables(self) -> None:
        table: KeyPath = ()
        lengths: dict[KeyPath, int] = {}
        while self._next:
            if self._next != "[":
                self._pair(table)
                continue
            line = self._line
            self._take()
            is_list = self._next == "[" and bool(self._take())
            *parents, name = self._key()
            table = ()
            for parent in parents:
                table = (*table, parent)
                table += (lengths[table] - 1,) if table in lengths else ()
            table = (*table, name)
            self._places.setdefault(table, line)
            if is_list:
                lengths[table] = lengths.get(table, 0) + 1
                table = (*table, lengths[table] - 1)
                self._places[table] = line
                self._take()
            self._take()

    def _pair(self, table: KeyPath) -> None:
        line, key = self._line, self._key()
        if (*table, *key) in self._places:
            self._repeats.setdefault(key[-1], line)
        for end in range(1, len(key)):
            self._places.setdefault((*table, *key[:end]), line)
        self._places[*table, *key] = line
        self._take()
        self._value((*table, *key))

    def _value(self, place: KeyPath) -> None:
        if self._next not in ("[", "{"):
            line = self._line
            self._word()
            # A number or a time is several tokens.
            while self._next not in (",", "]", "}", "") and self._line == line:
                self._take()
            return
        is_list, index = self._take() == "[", 0
        while self._next not in ("]", "}", ""):
            if is_list:
                self._places[*place, index] = self._line
                self._value((*place, index))
                index += 1
            else:
                self._pair(place)
            if self._next == ",":
                self._take()
        self._take()


def _unquoted(token: str) -> str:
    if token.startswith('"') and "\\" in token:
        with suppress(ValueError):
            return str(json.loads(token))
    return token.strip("\"'")
