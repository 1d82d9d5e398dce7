"""Deciding which commands count, and marking exactly those."""

import re
from collections import deque
from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace
from itertools import groupby

from . import forms, lookalikes, notes
from .forms import Form
from .line import TAG, Line
from .runs import Run
from .values import Command, Doubt, Kind, MarkupError, Style

MAX_COMMANDS = 50
# Where bold names are votes, each such line is compared with every name.
MAX_BOLD_LINES = 200

# A keyword straight after a tag or a mark that did not become markup.
_ATTEMPT = re.compile(
    r"(?:\]|\[[a-z]{1,5} |\*\*)\s{0,5}(?:##|/)?(?:un)?vote\b(?! count)|\b(?:un)?vote ?:",
    re.IGNORECASE,
)
_HALF_MARKUP = re.compile(
    r"(?:(?<!\S)[*_~]{1,3}|\*\*|~~|\|\||\[[a-z]{1,7})/(?:un)?vote\b|\*\*(?:##)?(?:un)?vote ?:"
    r"|(?:\A|\s)\*\*(?:un)?vote (?!count)|\[/?(?:un)?vote(?![\w ])"
    r"|\w(?:~~|\|\|)\s*\Z|\[/(?:b|i|u|s|v|color|size)\s*\Z",
    re.IGNORECASE,
)
_SEPARATORS = re.compile(r"[\s,;./&()!-]*+(?:(?:and|then)\s*+)?", re.IGNORECASE)
_VOTE_IN_CODE = re.compile(r"(?<!\w)/(?:un)?vote\b|\bvote:|\[(?:vote|v|unvote)\]", re.IGNORECASE)
# Straight before a vote: the opening of something that we cannot read, which may enclose it.
_OPENING = re.compile(
    r"(?:\[[a-z]\w*(?:=[^\[\]]*)?\]|<[a-z]\w*>|~|~~ |>! ?|<!-- ?)\Z", re.IGNORECASE
)
_CLOSING = re.compile(r"\[/\w+\]|</\w+>")
_HEDGE = re.compile(
    r"(?:\b(?:not|never|might|may|would|could|if i|why)|n['’]t|(?<!\S)[\"“‘«]"
    r"|\b(?:tomorrow|yesterday|later):|(?:\A|[.!?] )if (?:he|she|they|i)\b[^.!?]*,)\Z",
    re.IGNORECASE,
)
# What begins a line of a chat log or of a list of votes, such as "#12 Vole:" or "[9:05] <Vole>".
_SPEAKER = re.compile(r"[\W\d]*+(?P<name>.+?) ?[:>–—-]")
_URGING_BEFORE = re.compile(r"\b(?:please|pls|everyone|someone|you should)\Z", re.IGNORECASE)
_URGING_AFTER = re.compile(r"\W*\?|[\s,]*(?:please|pls|him|her|them|me)\b", re.IGNORECASE)
_CONDITIONAL = re.compile(r"[^\s.,!;]+ (?:if|unless) ")
# What stands over a quote that was copied from a forum's page, and so has lost its tags.
_PASTED_HEADER = re.compile(
    r"(?:originally posted by|quote from:) .{1,80}|quote:|\{quote\}"
    r"|.{1,80}(?<!\bi) (?:wrote|said):",
    re.IGNORECASE,
)
_ROLL = re.compile(r"/(?:roll|pick)(?!\S)", re.IGNORECASE)
_STRAY_ROLL = re.compile(r"(?<!\S)/(?:roll ?\d{0,6}d\d|pick [^,]{1,80},)", re.IGNORECASE)
_SHOT = re.compile(r"(?<!\S)/(?:shoot|ita)(?![^\s:]):?", re.IGNORECASE)
_SET_ASIDE = ("s", "spoiler", "unknown")
_NOT_VOTES = ("claim", "nominate")


@dataclass(frozen=True)
class Place:
    """What surrounds a piece of text."""

    quoted: bool = False
    spoiler: bool = False
    doubtful: bool = False  # In or near a block whose tags are broken.
    maybe_quoted: bool = False  # After what begins a quote elsewhere, but has no end here.
    # A cell can be scrolled out of sight, and the votes in a table are mostly other people's.
    table: bool = False


@dataclass
class Reader:
    enabled: bool
    slash_only: bool
    bold_name: Callable[[str], bool] | None
    switched_off: Collection[Kind] = ()
    names: Collection[str] = ()  # Case-folded.
    dice: bool = False
    shooting: bool = False
    shots: list[str] = field(default_factory=list)
    rolls: list[str] = field(default_factory=list)
    commands: list[Command] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)  # An ordered set.
    has_text: bool = False
    bold_lines: int = 0
    # The text that was read last may end inside a pasted quote.
    after_pasted_header: bool = False
    doubts: deque[Doubt] = field(default_factory=lambda: deque(maxlen=MAX_COMMANDS))

    def read(self, runs: list[Run], place: Place) -> list[Run]:
        """Collect a paragraph's commands, and return its runs with each of them marked."""
        result: list[Run] = []
        for is_break, group in groupby(runs, lambda run: run.kind == "break"):
            if is_break:
                result += group
                continue
            line = Line(list(group))
            result += self._read_line(line, place)
            if _PASTED_HEADER.fullmatch(line.mask, line.first, line.last):
                place = replace(place, maybe_quoted=True)
        self.after_pasted_header = place.maybe_quoted
        return result

    def read_unclosed_code(self, code: str, place: Place) -> None:
        if self.enabled and not place.quoted and _VOTE_IN_CODE.search(code):
            self.notes[notes.BROKEN] = None
            self._doubt(lookalikes.in_broken_markup(code))

    def _doubt(self, doubt: Doubt) -> None:
        if self.enabled and doubt.kind not in self.switched_off:
            self.doubts.append(doubt)

    def _read_line(self, line: Line, place: Place) -> list[Run]:
        if place.quoted and not place.doubtful:
            return [_as_quoted(run) for run in line.runs]
        if self.shooting and (shot := self._read_shot(line, place)):
            return shot
        if not self.shooting and _SHOT.match(line.mask, line.first):
            self.notes[notes.NO_SHOT_HERE] = None
        self._read_roll(line, place)
        by_name = self.enabled and self.bold_name and not place.table
        found = forms.find(line, self._is_a_name if by_name else None)
        broken = self._is_broken(line, found, place)
        result: list[Run] = []
        at = 0
        for form in found:
            if self._counts(line, form, place, broken):
                self._count(Command(form.kind, form.name, _style(line, form, at, self.names)))
                self._keep(line, at, form.start, result)
                first = line.run_at(form.start)
                spans = tuple(span for span in first.spans if span.style != "b")
                result.append(Run("command", form.shown, spans=spans, looks=first.looks))
                at = form.end
        if self.enabled and not (place.quoted or place.spoiler):
            for doubt in lookalikes.find(line, found):
                if doubt.text or not place.table:  # "Vote" alone heads a column.
                    self._doubt(doubt)
        if not at:
            self.has_text |= line.first < line.last
            return line.runs
        self._keep(line, at, len(line.mask), result)
        return result

    def _read_shot(self, line: Line, place: Place) -> list[Run] | None:
        """The line with its shot marked, if that is what it is."""
        if not (found := _SHOT.search(line.mask)):
            return None
        aside = place != Place() or any(line.span_at(found.start(), s) for s in _SET_ASIDE)
        if aside or found.start() != line.first or "x" in line.hidden:
            self.notes[notes.STRAY_SHOT] = None
            return None
        self.shots.append(line.text(found.end(), line.last).strip().removeprefix("@"))
        return [Run("command", line.text(line.first, line.last))]

    def _read_roll(self, line: Line, place: Place) -> None:
        begins = _ROLL.match(line.mask, line.first)
        if not (begins or _STRAY_ROLL.search(line.mask)):
            return
        aside = place != Place() or any(line.span_at(line.first, s) for s in _SET_ASIDE)
        if not self.dice:
            self.notes[notes.NO_DICE_HERE] = None
        elif aside or not begins:
            self.notes[notes.STRAY_ROLL] = None
        else:
            self.rolls.append(line.text(line.first, line.last))

    def _count(self, command: Command) -> None:
        if len(self.commands) == MAX_COMMANDS:
            raise MarkupError(notes.too_many(MAX_COMMANDS, "votes, claims and nominations"))
        self.commands.append(command)
        if command.kind not in _NOT_VOTES:
            self.doubts.clear()

    def _is_a_name(self, bold: str) -> bool:
        self.bold_lines += 1
        if self.bold_lines > MAX_BOLD_LINES:
            raise MarkupError(notes.too_many(MAX_BOLD_LINES, "lines that are wholly bold"))
        return bool(self.bold_name and self.bold_name(bold))

    def _keep(self, line: Line, start: int, end: int, result: list[Run]) -> None:
        result += line.cut(start, end)
        self.has_text |= not _SEPARATORS.fullmatch(line.mask, start, end)

    def _is_broken(self, line: Line, found: list[Form], place: Place) -> bool:
        # "player[s]" is prose, not a tag.
        tags = {
            run.info
            for at, run in zip(line.starts, line.runs, strict=True)
            if run.kind == "broken" and not (run.text == "[s]" and line.mask[at - 1 : at].isalpha())
        }
        half = _HALF_MARKUP.search(line.mask)
        attempted = (
            bool(tags & {"vote", "unvote"})
            or bool(tags and _ATTEMPT.search(line.mask))
            or bool(half and "vote" in half[0].lower())
        )
        if attempted and not found and self.enabled and not place.quoted:
            self.notes[notes.BROKEN] = None
            if not place.spoiler:
                self._doubt(lookalikes.in_broken_markup(line.in_plain_sight()))
        return bool(tags or half)

    def _counts(self, line: Line, form: Form, place: Place, broken: bool) -> bool:
        first = max(form.start, line.first)
        if line.span_at(first, "s") or (line.mask[first] == TAG and line.span_at(first, "url")):
            return False
        if not self.enabled:
            if form.slash and not place.quoted:
                self.notes[notes.NOT_HERE] = None
            return False
        hidden = place.spoiler or line.span_at(first, "spoiler")
        is_ballot, why = form.kind not in _NOT_VOTES, ""
        if form.kind in self.switched_off:
            note = notes.switched_off(form.kind)
        elif place.doubtful or broken:
            note, why = notes.BROKEN if is_ballot else notes.BROKEN_OTHER, notes.WHY_BROKEN
        elif hidden:
            note = notes.SPOILER if is_ballot else notes.SPOILER_OTHER
        elif _in_an_unknown_tag(line, first, form):
            note, why = notes.UNKNOWN if is_ballot else notes.UNKNOWN_OTHER, notes.WHY_UNKNOWN
        elif place.table or place.maybe_quoted:
            note, why = _perhaps_someone_else_s(place, is_ballot=is_ballot)
        elif self.slash_only and not form.slash:
            note, why = notes.SLASH_ONLY, notes.WHY_SLASH_ONLY
        elif not form.name and form.kind != "unvote":
            note, why = notes.EMPTY if is_ballot else notes.EMPTY_OTHER, notes.WHY_EMPTY
        else:
            return True
        self.notes[note] = None
        if why and is_ballot and not hidden:
            self._doubt(Doubt(form.kind, lookalikes.without_markup(form.name), why))
        return False


def _perhaps_someone_else_s(place: Place, *, is_ballot: bool) -> tuple[str, str]:
    if place.table:
        return notes.TABLE if is_ballot else notes.TABLE_OTHER, notes.WHY_TABLE
    return notes.MAYBE_QUOTED if is_ballot else notes.MAYBE_QUOTED_OTHER, notes.WHY_MAYBE_QUOTED


def _in_an_unknown_tag(line: Line, start: int, form: Form) -> bool:
    """Or the name in a ballot is."""
    before = line.text(max(0, start - 60), start)
    if line.span_at(start, "unknown") or _OPENING.search(before):
        return True
    return form.kind == "vote" and bool(_CLOSING.search(form.name))


def _style(line: Line, form: Form, after: int, names: Collection[str]) -> Style:
    start = max(form.start - 60, line.hidden.rfind("x", 0, form.start) + 1)
    before = "" if after else line.text(start, form.start).rstrip()
    speaker = _SPEAKER.fullmatch(before)
    if _HEDGE.search(before) or (speaker and speaker["name"].casefold() in names):
        return "buried"
    is_urged = _URGING_BEFORE.search(before) or _URGING_AFTER.match(line.mask[form.end :][:20])
    if form.kind == "unvote" and is_urged:
        return "buried"
    if form.slash and _CONDITIONAL.match(form.name):
        return "buried"
    if form.slash:
        return "buried" if before[-1:].isalnum() and not line.span_at(form.start, "b") else "plain"
    if form.shown == form.name:
        return "bare"
    if ":" in form.shown or form.shown.startswith("#"):
        return "plain"
    return "buried" if form.kind == "vote" and before[-1:].isalnum() else "prose"


def _as_quoted(run: Run) -> Run:
    if run.kind != "tag":
        return run
    return Run("literal", forms.label(run.info, run.text), spans=run.spans, looks=run.looks)
