"""Splitting a post into quotes, spoilers, code, BBCode's lists and tables, and the text between.

This comes before Markdown because BBCode's blocks open and close anywhere in a line, and because
only one piece of code should decide what is quoted.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from . import tags
from .layout import Layout
from .source import escape
from .values import MarkupError

MAX_DEPTH = 20

_MARKER = re.compile(r"[ \t]*> ?")
# On Discord it quotes the rest of the post, and in Markdown only its own line.
_QUOTES_THE_REST = re.compile(r"[ \t]*>>>(?: |$)")
_BULLETS = r"[ \t]*+(?>(?:(?:[-+*]|[0-9]{1,9}[.)])[ \t]++)*)"
_OPENER = re.compile(rf"({_BULLETS})(?:> ?|(`{{3,}}+(?=[^`]*$)|~{{3,}}+(?=[^~]*$)))")
_FENCE_END = re.compile(r"[ \t]*+(`++|~++)[ \t]*+(?=$|\[/(?:quote|spoiler)\])", re.IGNORECASE)
_LAYOUT = ("list", "item", "table", "row", "cell")
_NAMES = tags.names("quote", "spoiler", "code", "plain", "rule", *_LAYOUT)
_TAG = re.compile(
    rf"\\.|(?P<ticks>`+)|\[(?P<open>{_NAMES})(?P<argument>{tags.ARGUMENT})\]"
    rf"|\[/(?P<close>{_NAMES}) ?\]|(?P<unfinished>\[quote\b|\[spoiler=)",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"\[ol|\[list\W.*(?:\b[1ai]\b|decimal)", re.IGNORECASE)
_TICKS = re.compile("`+")
_FOLD = re.compile(r"[ \t]*+::: ?(?:spoiler|details)(?: (?P<title>.{0,300}))?", re.IGNORECASE)
# All that a cell says, though Markdown would take it for an empty list, heading or rule.
_ONLY_A_SIGN = re.compile(r"\s*+(?:[-+*#]++|[0-9]{1,9}[.)])\s*+")


@dataclass
class Text:
    parts: list[str] = field(default_factory=list)
    doubtful: bool = False  # A broken tag may have been meant to enclose it.
    maybe_quoted: bool = False
    in_table: bool = False


@dataclass
class Code:
    fence: str  # Or the name of its tag.
    lines: list[str] = field(default_factory=list)
    closed: bool = False


@dataclass
class Mark:
    """A rule, or an edge of a list or a table. Those are no boxes, so [s] reaches into them."""

    html: str


@dataclass
class Box:
    kind: Literal["post", ">", "quote", "spoiler"]
    argument: str = ""
    children: list["Box | Code | Mark | Text"] = field(default_factory=list)
    closed: bool = True
    surplus: int = 0  # Spoilers too deep to be given a box of their own.
    fenced: bool = False  # A spoiler that a line of three colons ends.
    layout: Layout = field(default_factory=Layout)


def split(source: str, vocabulary: tags.Vocabulary) -> Box:
    scanner = _Scanner(vocabulary)
    for line in source.split("\n"):
        scanner.read(line)
    return scanner.stack[0]


class _Scanner:
    def __init__(self, vocabulary: tags.Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.stack = [Box("post")]
        self.code: Code | None = None
        self.text: Text | None = None
        self.trusted: list[Text] = []
        self.doubt_the_rest = False
        self.rest_maybe_quoted = False
        self.line = ""
        self.last_ticks: dict[int, int] = {}

    def read(self, line: str) -> None:
        self.line = line = line.rstrip()
        self.last_ticks = {len(run[0]): run.start() for run in _TICKS.finditer(line)}
        if not self.code and _QUOTES_THE_REST.match(line):
            self.rest_maybe_quoted |= all(box.kind in ("post", ">") for box in self.stack)
        start = self._continue_markers()
        at = self._read_code(self.code, start) if self.code else self._open_markers(start)
        if at is not None and not self.code and self._read_fold(at):
            return
        while at is not None:
            at = self._read_text(at)

    def _read_fold(self, at: int) -> bool:
        """Markdown's spoiler with a title: from "::: spoiler Title" to ":::"."""
        if self.stack[-1].fenced and self.line[at:].strip() == ":::":
            self._close(len(self.stack) - 1)
            return True
        fold = _FOLD.fullmatch(self.line, at)
        # A tag on its line, such as the end of a quote, must not be taken for a part of the title.
        if not fold or "[" in fold[0] or self._spoilers_are_deep():
            return False
        self._open(Box("spoiler", fold["title"] or "", fenced=True))
        return True

    def _spoilers_are_deep(self) -> bool:
        return sum(box.kind == "spoiler" for box in self.stack) >= MAX_DEPTH

    def _continue_markers(self) -> int:
        """End each `>` quote that this line does not repeat: there is no lazy continuation."""
        at = 0
        for depth, box in enumerate(self.stack):
            if box.kind == ">":
                if not (marker := _MARKER.match(self.line, at)):
                    self._close(depth)
                    break
                at = marker.end()
        return at

    def _open_markers(self, at: int) -> int | None:
        while opener := _OPENER.match(self.line, at):
            if opener[1].strip():
                self._write(opener[1])
            at = opener.end()
            if opener[2]:
                code = self._open_code(opener[2])
                if " " in (info := self.line[at:].strip()) or info.startswith(("/", "[")):
                    code.lines.append(info)  # More than the name of a language.
                return None
            self._open(Box(">"))
        return at

    def _read_code(self, code: Code, at: int) -> int | None:
        if not code.fence.isalpha():
            end = _FENCE_END.match(self.line, at)
            end = end if end and end[1].startswith(code.fence) else None
        else:
            end = self._code_end(code.fence, at)
        code.lines.append(self.line[at : end.start() if end else None])
        if not end:
            return None
        code.closed, self.code = True, None
        return end.end()

    def _code_end(self, name: str, at: int) -> re.Match[str] | None:
        return re.compile(rf"\[/{name.lower()} ?\]", re.IGNORECASE).search(self.line, at)

    def _family(self, tag: re.Match[str]) -> str | None:
        if self.vocabulary.labels_a_link(tag):
            return None
        family = self.vocabulary.family(tag["open"] or tag["close"] or "?")
        return "code" if family == "plain" else family

    def _read_text(self, start: int) -> int | None:
        """Read to the next block tag. Return where to go on, or None at the end of the line."""
        at = start
        while tag := _TAG.search(self.line, at):
            at = tag.end()
            if end := self._inline_end(tag):
                at = end
            elif self._family(tag) or tag["unfinished"]:
                self._write(self.line[start : tag.start()])
                return self._act_on(tag)
        self._write(self.line[start:] + "\n")
        return None

    def _inline_end(self, tag: re.Match[str]) -> int | None:
        """Where code or a spoiler ends, if it is only a part of a sentence."""
        if tag["ticks"] and self.last_ticks.get(len(tag[0]), -1) >= tag.end():
            runs = _TICKS.finditer(self.line, tag.end())
            return next((run.end() for run in runs if run[0] == tag[0]), None)
        end = None
        family = self._family(tag) if tag["open"] and not tag["argument"] else None
        if family == "code":
            end = self._code_end(tag["open"], tag.end())
        elif family == "spoiler":
            end = _TAG.search(self.line, tag.end())
            end = end if end and end["close"] and self._family(end) == "spoiler" else None
        return end.end() if end and (tag.start() or end.end() < len(self.line)) else None

    def _act_on(self, tag: re.Match[str]) -> int | None:
        name = self._family(tag)
        if tag["unfinished"]:
            if not self.doubt_the_rest:
                self.doubt_the_rest, self.text = True, None
            self._write(tag[0])
        elif name in _LAYOUT:
            self._lay_out(tag, name)
        elif name == "rule":
            if tag["open"]:
                self._add(Mark("<hr>"))
            self.text = None
        elif tag["close"]:
            self._close_tag(tag)
        elif name == "code":
            return self._read_code(self._open_code(tag["open"]), tag.end())
        elif name == "spoiler" and self._spoilers_are_deep():
            self.stack[-1].surplus += 1
            self._write("\\" + tag[0])
        else:
            self._open(
                Box("quote" if name == "quote" else "spoiler", tag["argument"], closed=False)
            )
            return self._open_markers(tag.end())
        return tag.end()

    def _lay_out(self, tag: re.Match[str], family: str) -> None:
        layout = self.stack[-1].layout
        if tag["close"]:
            html = layout.end(family)
        elif family == "list":
            html = layout.begin("ol" if _NUMBERED.match(tag[0]) else "ul")
        elif family == "table":
            html = layout.begin("table")
        elif family == "cell":
            html = layout.cell(tag["open"].lower())
        else:
            html = layout.row() if family == "row" else layout.item()
        if html is not None:
            self.stack[-1].children.append(Mark(html))
            self.text = None
        else:
            # A stray tag of a table goes on to `syntax`, and puts a vote inside it in doubt.
            self._write(escape(tag[0]) if family in ("list", "item") else tag[0])

    def _close_tag(self, tag: re.Match[str]) -> None:
        name = self._family(tag)
        if name == "spoiler" and self.stack[-1].surplus:
            self.stack[-1].surplus -= 1
            self._write("\\" + tag[0])
            return
        for depth in reversed(range(len(self.stack))):
            if self.stack[depth].kind == name:
                self.stack[depth].closed = True
                self._close(depth)
                return
        # Its opening tag is lost, and could have been anywhere above.
        self._write("\\" + tag[0])
        for text in self.trusted:
            text.doubtful = True
        self.trusted.clear()
        self.text = None

    def _write(self, part: str) -> None:
        if self.text is None:
            if not part.strip():
                return
            in_table = self.stack[-1].layout.in_table
            if in_table and _ONLY_A_SIGN.fullmatch(part):
                part = escape(part.strip()) + "\n" * part.endswith("\n")
            self.text = Text([], self.doubt_the_rest, self.rest_maybe_quoted, in_table)
            self.trusted.append(self.text)
            self._add(self.text)
        self.text.parts.append(part)

    def _add(self, child: Box | Code | Mark | Text) -> None:
        box = self.stack[-1]
        if html := box.layout.before_content():
            box.children.append(Mark(html))
        box.children.append(child)

    def _open_code(self, fence: str) -> Code:
        self.code, self.text = Code(fence), None
        self._add(self.code)
        return self.code

    def _open(self, box: Box) -> None:
        self._add(box)
        self.stack.append(box)
        self.text = None
        if sum(each.kind in {">", "quote"} for each in self.stack) > MAX_DEPTH:
            raise MarkupError(
                f"Quotes can be nested at most {MAX_DEPTH} deep. Remove some of the inner ones."
            )

    def _close(self, depth: int) -> None:
        if any(box.kind == "quote" and not box.closed for box in self.stack[depth:]):
            self.doubt_the_rest = True
        del self.stack[depth:]
        self.code = self.text = None
