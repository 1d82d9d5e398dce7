"""From a role as someone typed it to the role that the engine plays."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial

from rules_engine.library.composing import compose, grouped
from rules_engine.library.enablers import enabler
from rules_engine.library.files import as_id
from rules_engine.library.modifiers import Applied, modifier_words
from rules_engine.library.nicknames import KIT_WORDS, PLAIN, in_full
from rules_engine.library.own_sides import further_gang, titled
from rules_engine.library.shipped import STAPLES, library, ruleset, rulesets
from rules_engine.library.terms import (
    ENABLER,
    Found,
    Name,
    OnSide,
    Term,
    UnknownWordsError,
    Vocabulary,
    cut,
    spelt,
)
from rules_engine.rules.additions import MAX_ROLE_NAME
from rules_engine.rules.faults import FaultOf, UnplayableError
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import Role, Side
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.words import did_you_mean

# Words for a role with no power, which can follow a modifier or a side.
_PLAIN = PLAIN | {"recruit": "town"}
_MASK = re.compile("_(shown_as|flips_as)_")
# Hosts mean roles that the library lacks by these, and not two of its roles in one.
_NO_JOIN = re.compile("(?:^|_)goon_cop(?:_|$)")


class NameReader:
    """Its methods raise `UnplayableError`."""

    def __init__(
        self,
        base: Ruleset,
        house: HouseRules,
        sides: dict[str, Side],
        own_role: Callable[[str], Found | None] = lambda _: None,
        own_words: Collection[str] = (),
    ) -> None:
        """`sides` gains a gang such as "Mafia B" when a name first has it."""
        self._base, self._house, self._sides = base, house, sides
        self._own_role, self._own_words = own_role, own_words
        self.side_words = {as_id(side.name): id_ for id_, side in sides.items()}
        self.side_words |= {id_: id_ for id_ in sides}

    def read(self, typed: str) -> Found:
        """A nickname is tried last, so that it never hides a role that has that name."""
        if len(typed) > MAX_ROLE_NAME:
            raise UnplayableError(f'"{typed[:40]}..." is over {MAX_ROLE_NAME} characters long')
        if found := self.whole(as_id(typed)):
            return found
        with about(typed), suppress(UnknownWordsError):
            return self._read(as_id(typed))
        words = in_full(typed, {*self._own_words, *self._base.roles, *self.side_words})
        try:
            with about(typed):
                return self._read(words)
        except UnknownWordsError as error:
            raise self._unknown(typed, error.rest or words, begun=error.begun) from None

    def whole(self, words: str) -> Found | None:
        """A role that has just this id or name."""
        return self._own_role(words) or self._shipped(words)

    def staple(self, words: str) -> Found | None:
        """A role that needs no borrowing once there is more to the name."""
        if words in _PLAIN:
            return "", Role(name=titled(words), side=_PLAIN[words], vanilla=True)
        return self._from(ruleset(STAPLES), words)

    def side(self, words: str) -> str | None:
        if words not in self.side_words and (gang := further_gang(words)):
            self._sides[words], self.side_words[words] = gang, words
        return self.side_words.get(words)

    def _read(self, words: str) -> Found:
        if found := self.whole(words):
            return found
        true, *masks = _MASK.split(words)
        id_, role = self._unmasked(true)
        if len(set(masks[::2])) < len(masks[::2]):
            raise UnplayableError("it can have one false card and one false flip")
        for kind, other in sorted(zip(masks[::2], masks[1::2], strict=True), reverse=True):
            other_id, mask = self._unmasked(other)
            name = f"{role.name} ({kind.replace('_', ' ')} {mask.name})"
            known = role.known_as or id_.rpartition(".")[2].removeprefix(f"{role.side}_")
            role = role.model_copy(update={kind: other_id, "name": name, "known_as": known})
            id_ = f"{id_}_{kind}_{other_id}"
        if len(id_) > MAX_ROLE_NAME:
            raise UnplayableError(f"written out, it is over {MAX_ROLE_NAME} characters long")
        return id_, role

    def _unmasked(self, words: str) -> Found:
        words = re.sub("^(and_)+|(_and)+$", "", words)
        if found := self.whole(words) or self._plain(words):
            return found
        if _NO_JOIN.search(words) or not words:
            raise UnknownWordsError()
        known = Vocabulary(partial(self._core, words), self._side_in_a_name)
        terms = grouped(list(_with_enablers(cut(words, known))))
        if len(terms) == 1 and isinstance(terms[0], OnSide):
            # Such as "Maniac", which rulesets mean different things by.
            raise UnknownWordsError()
        id_, role = self._composed(terms)
        # "one-shot" becomes "1-shot" in the id, which may be the name of a role already.
        if found := self.whole(id_) or self._plain(id_):
            return found
        if any(isinstance(term, Name) and term.role.shown_as for term in terms):
            role = role.model_copy(update={"shown_as": self._composed(self._cards(terms))[0]})
        return id_, role

    def _composed(self, terms: list[Term]) -> Found:
        side = next((term.id for term in terms if isinstance(term, OnSide)), None)
        return compose(terms, self._sides, self._role_of(side) if side else None)

    def _cards(self, terms: list[Term]) -> list[Term]:
        """A "1-Shot Insane Cop" is shown as a "1-Shot Cop"."""
        cards = (
            Name(term.role.shown_as, *self.read(term.role.shown_as))
            if isinstance(term, Name) and term.role.shown_as
            else term
            for term in terms
        )
        return list(cards)

    def _plain(self, words: str) -> Found | None:
        """A word for a plain role, or a side's name, that stands alone."""
        side = PLAIN.get(words) or self.side(words)
        for id_, role in self._base.roles.items():
            if role.vanilla and role.side == side:
                return id_, role.under(self._house)
        if side is None or words in PLAIN or any(side in r.sides for r in rulesets().values()):
            return None
        gang = self._sides[side]
        is_gang = gang.kind == "gang" and gang.kills
        return self._unmasked(f"{side}_goon") if is_gang else None

    def _core(self, name: str, words: str, in_kit: bool) -> Found | None:
        if in_kit and words in KIT_WORDS and not self._own_role(words):
            words = KIT_WORDS[words]
        return None if words == name else self.whole(words) or self.staple(words)

    def _side_in_a_name(self, words: str) -> str | None:
        """The library's "Alien" is no side, though the classic one has that id."""
        side = self.side(words)
        if side and self._sides[side].kind == "neutral" and not self._sides[side].killer:
            found = self.whole(words)
            return None if found and found[1].side != side else side
        return side

    def _role_of(self, side: str) -> Found | None:
        """A "Serial Killer" names his role as well as his side."""
        if self._sides[side].kind != "neutral":
            return None
        borrowed = (self._from(book, side) for book in rulesets().values())
        return next((f for f in (self.whole(side), *borrowed) if f and f[1].side == side), None)

    def _shipped(self, words: str) -> Found | None:
        source, dot, wanted = words.rpartition(".")
        if dot:
            return self._from(rulesets()[source], wanted) if source in rulesets() else None
        if found := self._from(self._base, words):
            return found
        in_library = index(None).get(words)
        return (in_library, library().roles[in_library].under(self._house)) if in_library else None

    def _from(self, book: Ruleset, words: str) -> Found | None:
        if not (id_ := index(book.id).get(words)):
            return None
        source = "" if book.id == self._base.id else book.id
        role = book.roles[id_].under(self._house).borrowed(source)
        return f"{source}.{id_}" if source else id_, role

    def _unknown(self, typed: str, words: str, *, begun: bool) -> UnplayableError:
        source_id, _, wanted = words.rpartition(".")
        if not source_id.isalpha():
            # The stop is punctuation, as in "Mr. Cop".
            source_id, wanted = "", words
        source = ruleset(source_id) if source_id else self._base
        known = [*source.roles, *(() if source_id else (*self._own_words, *library().roles))]
        if others := [book.id for book in rulesets().values() if wanted in book.roles]:
            hint = f'; to borrow it, write "{others[0]}.{wanted}"'
        else:
            known += ruleset(STAPLES).roles if begun else ()
            hint = did_you_mean(wanted, known) or did_you_mean(as_id(typed), known)
            start, _, last = wanted.rpartition("_")
            if start and last in known:
                hint = did_you_mean(start, modifier_words()) or hint
            if re.match(r"(\d+x?|x\d+)_(?!shot|vote)", wanted):
                hint = '; list a role once for each seat, or limit its uses as in "2-shot"'
        return UnplayableError(f'unknown role "{typed}" in {source.id}{hint}')


@cache
def index(ruleset_id: str | None) -> dict[str, str]:
    """The ids of a ruleset's roles, or the library's, by id and by name."""
    roles = rulesets()[ruleset_id].roles if ruleset_id else library().roles
    return {as_id(role.name): id_ for id_, role in roles.items()} | {id_: id_ for id_ in roles}


def _with_enablers(terms: list[Term]) -> Iterator[Term]:
    """The role or modifier before the word is what is enabled, and no power of the enabler's."""
    for before, term, after in zip([None, *terms], terms, [*terms[1:], None], strict=False):
        if after == ENABLER and isinstance(term, Name | Applied):
            words = f"{spelt(term)}_{ENABLER}"
            yield Name(
                words, words, enabler(term.role if isinstance(term, Name) else term.modifier)
            )
        elif term != ENABLER or not isinstance(before, Name | Applied):
            yield term


@contextmanager
def about(name: str, noun: str = "role") -> Iterator[None]:
    """Says whose faults these are, unless they say so already."""
    try:
        yield
    except UnknownWordsError:
        raise
    except UnplayableError as error:
        named = (
            f if isinstance(f, FaultOf) and f.noun == noun else FaultOf.the(noun, name, f)
            for f in error.faults
        )
        raise UnplayableError(*named) from None
