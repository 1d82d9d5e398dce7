"""The parts of one line: a role, how many of it, a side, a player's name or their fate."""

import re
from collections.abc import Iterator

from games.markup.pasted import split
from rules_engine.library.files import as_id
from rules_engine.library.modifiers import take_modifiers
from rules_engine.library.own_sides import further_gang
from rules_engine.library.role_book import RoleBook

THIRD_PARTY = "third party"
_NUMBERS = (
    *("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen"),
)
_NUMBER = rf"\d{{1,4}}|{'|'.join(_NUMBERS)}"
# In "2 Shot Cop" and "2x-shot Cop", the number is the role's own.
_NOT_SEATS = r"(?![\s-]*(?:shots?|uses?|votes?|voters?|times?)\b)"
_COUNT_FIRST = re.compile(
    rf"(?i)(?:(\d{{1,4}}) ?(?:[x*] |× ?|(?-i:x(?=[A-Z])))|[x×] ?(\d{{1,4}}) |\((\d{{1,4}})x?\) ?"
    rf"|({_NUMBER}|an?) (?![x×*] )){_NOT_SEATS}(?P<rest>.+)"
)
_COUNT_LAST = re.compile(
    r"(?i)(?P<rest>.+?)(?:(?: [x*]| ?×) ?(\d{1,4})| (\d{1,4})[x×]"
    r"| ?[(\[][x×]? ?(\d{1,4})[x×]?[)\]])"
)
_COUNT_ALONE = re.compile(r"(?i)[x×]? ?(\d{1,4})(?:[.,]0)? ?[x×]?")
_BETWEEN = r"[,;\t|]|\s[-–—=]+>?\s|[—→]|:\s|\s(?:was|is) (?:an? |the )?"
_BRACKETED = re.compile(r"(.*?\S) ?[(\[]((?:[^()\[\]]|\([^()]*\))+)[)\]]")
_FATE_WORDS = (
    r"(?:and |was |who )?(?:lynched|eliminated|executed|voted (?:out|off)|died|dead"
    r"|(?:(?:mod|night|day)[ -]?)?killed|end[ -]?gamed|shot (?:on |in )?[dn]"
    r"|alive|surviv(?:ed|es)|(?:won|wins|lost)\b|replac|rep\.)"
)
_FATE = re.compile(rf"(?i)\W*{_FATE_WORDS}")
_BEFORE_FATE = re.compile(rf"(?i) (?={_FATE_WORDS})")
_BEFORE_ROLE = re.compile(r"(?i) (?=(?:town|mafia|vanilla|werewolf|serial killer|vt)\b)")
_SIDE_FILLER = re.compile(r"^the_|(?:_(?:roles?|team|faction|side|players|members|aligned|prs))+$")
_SIDE_WORDS = {
    "town": "village innocents pro_town",
    "mafia": "scum scumteam",
    "werewolf": "werewolves wolves",
    THIRD_PARTY: "third_party third_parties 3rd_party 3rd_parties 3p neutral neutrals"
    " independent independents other others",
}
_PLURALS = (("ies", "y"), ("ves", "f"), ("men", "man"), ("es", ""), ("s", ""))


def cells_of(text: str, *, brackets: bool = False) -> list[str]:
    """With `brackets`, what ends a cell in brackets is a cell too, unless it is a count."""
    cells = []
    for part in split(text, _BETWEEN):
        cell = " ".join(part.split()).strip("\"“”'‘’").removesuffix(".")
        # As in "Goon #2".
        cell = re.sub(r"(?<=\w) #\d{1,2}$", "", cell)
        found = _BRACKETED.fullmatch(cell)
        if found and (is_fate(found[2]) or (brackets and count_alone(found[2]) is None)):
            cells += [found[1], found[2]]
        elif cell:
            cells.append(cell)
    return cells


def parted(text: str) -> str:
    """Puts commas into "Ann Town Cop lynched Day 1", which only its colours had parted."""
    if len(cells_of(text)) > 1 or len(halves := _BEFORE_FATE.split(text, 1)) == 1:
        return text
    before, fate = halves
    parts = _BEFORE_ROLE.split(before, 1)
    is_all_role = _BEFORE_ROLE.match(f" {before}") or not take_modifiers(as_id(parts[0]))[1]
    return ", ".join([*([before] if is_all_role else parts), fate])


def take_count(cell: str) -> tuple[int | None, str]:
    """How many seats it asks for, if it says, and the rest of it."""
    if not (found := _COUNT_FIRST.fullmatch(cell) or _COUNT_LAST.fullmatch(cell)):
        return None, cell
    word = next(g for g in found.groups() if g and g != found["rest"]).lower()
    count = int(word) if word.isdecimal() else _NUMBERS.index(word) + 1 if word in _NUMBERS else 1
    return count, found["rest"].strip()


def count_alone(cell: str) -> int | None:
    return int(found[1]) if (found := _COUNT_ALONE.fullmatch(cell)) else None


def is_fate(cell: str) -> bool:
    return bool(_FATE.match(cell))


def side_named(book: RoleBook, cell: str) -> str:
    """The id of the town or a gang, `THIRD_PARTY`, or nothing."""
    words = _SIDE_FILLER.sub("", as_id(cell))
    for side, others in _SIDE_WORDS.items():
        if words in (side, *others.split()):
            return side
    known = book.sides.get(words) or further_gang(words)
    return words if known and known.kind == "gang" else ""


def singulars(name: str) -> Iterator[str]:
    """Of "Vanilla Townies", "Jacks of all Trades" and "Masons (confirmed)"."""
    words = name.split()
    for place in reversed(range(min(len(words), 6))):
        for plural, single in _PLURALS:
            if words[place].lower().endswith(plural):
                word = words[place][: -len(plural)] + single
                yield " ".join([*words[:place], word, *words[place + 1 :]])
