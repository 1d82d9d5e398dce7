"""Deciding which commands count, and marking exactly those."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from itertools import groupby

from . import forms, notes
from .forms import Form
from .line import TAG, Line
from .runs import Run
from .values import Command, Kind, MarkupError, Style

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
    r"|\w(?:~~|\|\|)\Z|\[/(?:b|i|u|s|v|color|size)\s*\Z",
    re.IGNORECASE,
)
_SEPARATORS = re.compile(r"[\s,;./&()!-]*+(?:(?:and|then)\s*+)?", re.IGNORECASE)
_VOTE_IN_CODE = re.compile(r"(?<!\w)/(?:un)?vote\b|\bvote:|\[(?:vote|v|unvote)\]", re.IGNORECASE)
_NOT_VOTES = ("claim", "nominate")


@dataclass(frozen=True)
class Place:
    """What surrounds a piece of text."""

    quoted: bool = False
    spoiler: bool = False
    doubtful: bool = False  # In or near a block whose tags are broken.


@dataclass
class Reader:
    enabled: bool
    slash_only: bool
    bold_name: Callable[[str], bool] | None
    switched_off: Collection[Kind] = ()
    commands: list[Command] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)  # An ordered set.
    has_text: bool = False
    bold_lines: int = 0

    def read(self, runs: list[Run], place: Place) -> list[Run]:
        """Collect a paragraph's commands, and return its runs with each of them marked."""
        result: list[Run] = []
        for is_break, group in groupby(runs, lambda run: run.kind == "break"):
            line = list(group)
            result += line if is_break else self._read_line(Line(line), place)
        return result

    def read_unclosed_code(self, code: str, place: Place) -> None:
        if self.enabled and not place.quoted and _VOTE_IN_CODE.search(code):
            self.notes[notes.BROKEN] = None

    def _read_line(self, line: Line, place: Place) -> list[Run]:
        if place.quoted and not place.doubtful:
            return [_as_quoted(run) for run in line.runs]
        found = forms.find(line, self._is_a_name if self.enabled and self.bold_name else None)
        broken = self._is_broken(line, found, place)
        result: list[Run] = []
        at = 0
        for form in found:
            if self._counts(line, form, place, broken):
                self.commands.append(Command(form.kind, form.name, _style(line, form, at)))
                if len(self.commands) > MAX_COMMANDS:
                    raise MarkupError(notes.too_many(MAX_COMMANDS, "votes, claims and nominations"))
                self._keep(line, at, form.start, result)
                spans = tuple(s for s in line.run_at(form.start).spans if s.style != "b")
                result.append(Run("command", form.shown, spans=spans))
                at = form.end
        if not at:
            self.has_text |= line.first < line.last
            return line.runs
        self._keep(line, at, len(line.mask), result)
        return result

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
        return bool(tags or half)

    def _counts(self, line: Line, form: Form, place: Place, broken: bool) -> bool:
        first = max(form.start, line.first)
        if line.span_at(first, "s") or (line.mask[first] == TAG and line.span_at(first, "url")):
            return False
        if not self.enabled:
            if form.slash and not place.quoted:
                self.notes[notes.NOT_HERE] = None
            return False
        if form.kind in self.switched_off:
            note = notes.switched_off(form.kind)
        elif place.doubtful or broken:
            note = notes.BROKEN_OTHER if form.kind in _NOT_VOTES else notes.BROKEN
        elif place.spoiler or line.span_at(first, "spoiler"):
            note = notes.SPOILER_OTHER if form.kind in _NOT_VOTES else notes.SPOILER
        elif self.slash_only and not form.slash:
            note = notes.SLASH_ONLY
        elif not form.name and form.kind != "unvote":
            note = notes.EMPTY_OTHER if form.kind in _NOT_VOTES else notes.EMPTY
        else:
            return True
        self.notes[note] = None
        return False


def _style(line: Line, form: Form, after: int) -> Style:
    if form.slash:
        after_a_word = not after and line.text(0, form.start).rstrip()[-1:].isalnum()
        return "buried" if after_a_word and not line.span_at(form.start, "b") else "plain"
    if form.shown == form.name:
        return "bare"
    return "plain" if ":" in form.shown or form.shown.startswith("#") else "prose"


def _as_quoted(run: Run) -> Run:
    if run.kind != "tag":
        return run
    return Run("literal", forms.label(run.info, run.text), spans=run.spans)
