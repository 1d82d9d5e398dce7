"""From a post to one entry for each thing that it lists. No line goes without an entry."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from games.core.refusals import FieldError
from games.markup.pasted import split
from games.workshop.role_lists.cells import (
    cells_of,
    count_alone,
    is_fate,
    parted,
    side_named,
    take_count,
)
from games.workshop.role_lists.lines import Line, read_lines
from games.workshop.role_lists.naming import Named, Names
from rules_engine.library.own_sides import titled
from rules_engine.library.role_book import RoleBook

MOST_CHARACTERS = 30_000
MOST_LINES = 300
MOST_CELLS = 1000
# Finding that words are no role is the slow part.
MOST_WITHOUT_ROLES = 80
LONGEST_LINE = 1000
TITLE = "Title"
_TITLE_WORD = re.compile(
    r"(?i)\b(set-?up|roles|role list|line-?up|players|game|(mini|micro|open|newbie|normal) \d+)\b"
)
_COLUMN_TITLE = re.compile(
    r"(?i)(player|name|role|side|alignment|faction|team|count|number|no|#|qty|seat|fate|status|note)s?"
)
_NUMBER_LIKE = re.compile(r"(?i)\d[\d\s.,+e?–-]*(?:(?:to|or) \d+)?(?: ?(?:players?|seats?))?")
_LIVING_OR_DEAD = re.compile(
    r"(?i)(the )?(alive|living|dead|deceased|graveyard|survivors)( players)?( \([\d/ ]+\))?"
)
_PHASE = re.compile(r"(?i)(night|day|n|d) ?\d+")
_SENTENCE = re.compile(r"(?i)(.+?) (?:is|was) ")
_VERSUS = r"\s(?:vs?\.?|versus|\+(?= \d+x? (?![\s-]*shot)))\s"
_LEADING_NUMBER = re.compile(r"(\d{1,3})[\s,;|–—-]+(?=\S)")


@dataclass(frozen=True, slots=True)
class ListLine:
    # As it stood in the post, without its markup.
    line: str
    # Why it is no role: a title, a heading or a note.
    aside: str = ""
    # The role's own words, and the side that they stand under.
    name: str = ""
    heading: str = ""
    count: int = 1
    named: Named = field(default_factory=Named)
    # A player's name, their fate or a remark.
    left_out: tuple[str, ...] = ()


def read_post(post: str, book: RoleBook) -> list[ListLine]:
    """Raises `FieldError` for a post that is past a limit."""
    lines = read_lines(post)
    if len(lines) > MOST_LINES or sum(len(cells_of(line.text)) for line in lines) > MOST_CELLS:
        raise FieldError(
            "text", f"A list can have {MOST_LINES} lines, and {MOST_CELLS:,} items on them in all."
        )
    if long := next((line.text for line in lines if len(line.text) > LONGEST_LINE), ""):
        raise FieldError(
            "text", f"The line “{long[:40]}…” is over {LONGEST_LINE:,} characters long."
        )
    return list(_Post(_without_numbering(lines), Names(book)).entries())


def _without_numbering(lines: list[Line]) -> list[Line]:
    """ "1 Cop, 2 Goons, 3 Townies" are counts, but a longer run of 1, 2, 3, 4 is numbering."""
    found = [_LEADING_NUMBER.match(line.text) for line in lines]
    numbers = [int(number[1]) for number in found if number]
    if len(numbers) < 4 or numbers != list(range(1, len(numbers) + 1)):
        return lines
    if all(
        line.text.endswith("s") for line, n in zip(lines, found, strict=True) if n and n[1] != "1"
    ):
        return lines
    return [
        replace(line, text=line.text[number.end() :], marked=True) if number else line
        for line, number in zip(lines, found, strict=True)
    ]


class _Post:
    def __init__(self, lines: list[Line], names: Names) -> None:
        self.names = names
        self.lines = lines = [replace(ln, text=parted(ln.text)) for ln in lines]
        self.headings = self._headings()
        listed = [line for n, line in enumerate(lines) if n not in self.headings]
        with_roles = list(self._with_roles(listed))
        self.is_marked = all(line.marked for line in with_roles or listed)
        # Where most lines are like "Ann, Town Cop" or "Ann (Town Cop)", the place of the role.
        self.brackets = self._column(listed, brackets=False) is None
        self.column = self._column(listed, brackets=self.brackets)
        self.brackets &= self.column is not None

    def entries(self) -> Iterator[ListLine]:
        side, begun, parent = "", False, None
        for number, line in enumerate(self.lines):
            if number in self.headings:
                side, begun, parent = self.headings[number], True, None
                yield ListLine(line.text, f"Heading: the roles under it are {titled(side)}")
                continue
            found = self._roles(line, side)
            if not any(self._is_role(entry.name) for entry in found) and (
                aside := self._aside(line, begun=begun)
            ):
                side, parent = "" if aside == "Heading" else side, None
                yield ListLine(line.text, aside)
                continue
            if parent and line.indent >= parent.indent + 2:
                found = [_doubted(e, "It is indented under another role.") for e in found]
            else:
                parent = line
            begun = True
            yield from found

    def _with_roles(self, lines: list[Line]) -> Iterator[Line]:
        others = 0
        for line in lines:
            if any(map(self._is_role, cells_of(line.text))):
                yield line
            elif not any(map(self._is_role, cells_of(line.text, brackets=True))):
                others += 1
            if others > MOST_WITHOUT_ROLES:
                raise FieldError(
                    "text",
                    f"Over {MOST_WITHOUT_ROLES} lines name no role, such as “{line.text[:40]}”."
                    " Paste only the part of the post that lists the roles.",
                )

    def _aside(self, line: Line, *, begun: bool) -> str:
        """Only a line that stands apart from the list: any other may be a role that is unknown."""
        if all(map(_COLUMN_TITLE.fullmatch, cells_of(line.text))):
            return "Column titles"
        if line.marked:
            return ""
        if begun and _LIVING_OR_DEAD.fullmatch(line.text):
            return "Heading"
        apart = line.headed or self.is_marked
        if begun:
            return "Heading" if line.headed else "Note" if apart else ""
        stands_out = line.strong and not all(other.strong for other in self.lines)
        role_like = side_named(self.names.book, line.text.split()[0])
        looks_it = (
            (line.before_gap and not role_like) or stands_out or _TITLE_WORD.search(line.text)
        )
        return TITLE if apart or looks_it else ""

    def _headings(self) -> dict[int, str]:
        """A lone "Mafia" is a goon, unless the post sets it over other lines."""
        sides = {n: side for n, line in enumerate(self.lines) if (side := self._side_alone(line))}
        over = [n for n in sides if n + 1 < len(self.lines) and n + 1 not in sides]
        found = {n: side for n, side in sides.items() if self.lines[n].headed}
        uncounted = [n for n in over if not self.lines[n].text[0].isdecimal()]
        in_sections = len({sides[n] for n in uncounted}) == len(sides) > 1
        for number in over:
            line, below = self.lines[number], self.lines[number + 1]
            set_over = (below.marked and not line.marked) or below.indent >= line.indent + 2
            if set_over or in_sections or (line.strong and not below.strong):
                found[number] = sides[number]
        return found

    def _side_alone(self, line: Line) -> str:
        """Also with its size, as in "Town (9)"."""
        cells = [cell for cell in cells_of(line.text) if count_alone(cell) is None]
        return side_named(self.names.book, take_count(cells[0])[1]) if len(cells) == 1 else ""

    def _column(self, lines: list[Line], *, brackets: bool) -> int | None:
        places: Counter[int] = Counter()
        rows = [self._parts(cells_of(line.text, brackets=brackets))[0] for line in lines]
        for line, cells in zip(lines, rows, strict=True):
            roles = [place for place, cell in enumerate(cells) if self._is_role(cell)]
            if roles and roles[0] and self._may_be_one(cells[roles[0] :]):
                roles = roles[:1]
            if len(roles) == 1 < len(cells) and not self._is_role(line.text):
                places[roles[0]] += 1
        with_roles = sum(any(map(self._is_role, cells)) for cells in rows)
        if places.total() < 2 or 2 * places.total() <= with_roles:
            return None
        return places.most_common(1)[0][0]

    def _parts(self, cells: list[str]) -> tuple[list[str], str, int | None, list[str]]:
        """The cells that may be roles or names; and a side, a count and fates among the others."""
        fates = [cell for cell in cells[1:] if is_fate(cell) and not self._is_role(cell)]
        cells = [cell for cell in cells if cell not in fates]
        counts = [cell for cell in cells if count_alone(cell) is not None]
        count = None
        if len(counts) == 1 < len(cells):
            count, cells = count_alone(counts[0]), [cell for cell in cells if cell != counts[0]]
        sides = [cell for cell in cells if side_named(self.names.book, cell)]
        others = [cell for cell in cells if cell not in sides]
        if len(sides) == 1 and (len(others) > 1 or any(map(self._is_role, others))):
            return others, side_named(self.names.book, sides[0]), count, fates
        return cells, "", count, fates

    def _roles(self, line: Line, heading: str) -> list[ListLine]:
        lead, colon, rest = line.text.partition(": ")
        if (
            colon
            and count_alone(rest) is None
            and (side := self._side_alone(replace(line, text=lead)))
        ):
            return self._roles(replace(line, text=rest), side)
        listed = self._listed(line.text) if self.column is None else []
        if len(self.lines) > 2 and self._may_be_one(listed):
            doubt = "It may be one role or several. For several, give each a line of its own."
            return [_doubted(self._role(line, heading), doubt)]
        return [self._role(replace(line, text=item), heading) for item in listed or [line.text]]

    def _may_be_one(self, items: list[str]) -> bool:
        """As "Mafia Goon, Neighbor", where only the first has a side and none has a count."""
        stated = [bool(self.names.side_in(item)) for item in items]
        is_led = stated[:1] == [True] and len(items) > 1 and not any(stated[1:])
        return is_led and bool(self.names.id_of(", ".join(items)))

    def _listed(self, text: str) -> list[str]:
        """Several roles on one line. A dash or a single tab only parts a role from its side."""
        cells = cells_of(text)
        if any(is_fate(cell) or count_alone(cell) is not None for cell in cells):
            return []
        items = split(text, f"[,;]|{_VERSUS}")
        if len(items) == 1 and len(cells) > 2:
            items = split(text, r"[\t|]")
        if len(items) > 1:
            items[-1:] = split(items[-1], r"(?:^| )(?:and|&) ")
        items = [" ".join(item.split()) for item in items if item.strip()]
        is_sided = len(items) == 2 and any(side_named(self.names.book, item) for item in items)
        roles = sum(any(map(self._is_role, cells_of(item))) for item in items)
        return items if roles > 1 and not is_sided else []

    def _role(self, line: Line, heading: str) -> ListLine:
        cells, side, count, left_out = self._parts(cells_of(line.text, brackets=self.brackets))
        if self.column is not None and len(cells) > 1:
            name, others = self._by_column(cells, self.column)
            entry = self._entry(line, name, side or heading, count, [*others, *left_out])
            role, _, last = name.rpartition(", ")
            if role and _PHASE.fullmatch(last) and not left_out:
                doubt = f"“{last}” may be when the player died, or when the role acts."
                plain = self.names.read(role, side or heading, red=False).id
                return _doubted(entry, doubt, plain)
            return entry
        entry = self._entry(line, ", ".join(cells), side or heading, count, left_out)
        if (subject := _SENTENCE.match(line.text)) and not left_out and self._is_role(subject[1]):
            return _doubted(entry, "It may be a remark about a role that is listed already.")
        return entry

    def _by_column(self, cells: list[str], column: int) -> tuple[str, list[str]]:
        """The role's words, and the other cells. A name or a remark may have had a comma in it."""
        roles = [place for place, cell in enumerate(cells) if self._is_role(cell)]
        place = min(column, len(cells) - 1)
        if place not in roles and roles and roles[-1] > place:
            place = roles[-1]
        name, others = cells[place], cells[:place]
        for cell in cells[place + 1 :]:
            # As in "Town Cop, 1-shot". In the first column it would join a player called "Doc".
            if (place or not self._is_role(cell)) and self._is_role(f"{name}, {cell}"):
                name = f"{name}, {cell}"
            else:
                others.append(cell)
        return name, others

    def _entry(
        self,
        line: Line,
        name: str,
        heading: str,
        count: int | None,
        left_out: list[str],
    ) -> ListLine:
        if count is None:
            count, name = take_count(name)
        single = self.names.singular(name) or name
        named = self.names.read(single, heading, red=name in line.red)
        entry = ListLine(line.text, "", single, heading, 1 if count is None else count, named)
        entry = replace(entry, left_out=tuple(left_out))
        if count is None and single != name:
            return _doubted(entry, "It does not say how many. For more than one, write a number.")
        if count is None and any(map(_NUMBER_LIKE.fullmatch, left_out)):
            return _doubted(entry, "Its number is unclear. For more than one seat, write it as 3x.")
        if entry.count > 1 and any(map(is_fate, left_out)) and not all(map(is_fate, left_out)):
            doubt = "It is one player's, so its number may mean shots. Write those as in 2-Shot."
            return _doubted(
                replace(entry, count=1), doubt, self.names.id_of(f"{count}-Shot {name}")
            )
        if name in line.struck and not any(map(is_fate, entry.left_out)):
            return _doubted(entry, "It is struck out in the post.")
        return entry

    def _is_role(self, cell: str) -> bool:
        return bool(self.names.id_of(cell) or self.names.singular(take_count(cell)[1]))


def _doubted(entry: ListLine, doubt: str, likelier: str = "") -> ListLine:
    if not entry.named.id:
        return entry
    return replace(
        entry, named=Named(doubt=doubt, offers=tuple(filter(None, (likelier, entry.named.id))))
    )
