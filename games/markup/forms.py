"""Finding everything in a line that has the form of a command, whether or not it may count."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from . import tags
from .line import CLOSE, OPEN, TAG, Line
from .values import Kind

_MAX_BOLD_NAME = 200
_KINDS: dict[str, Kind] = {"u": "unvote", "v": "vote", "c": "claim", "n": "nominate"}

_KEYWORD = re.compile(
    rf"{TAG}|(?:(?P<slash>/)|(?<!\w)(?:## ?)?)(?P<word>un-?vote|vote|(?<=/)(?:claim|nominate))"
    r"(?=$|[\s:]|[,.;!?)]+(?!\w)|[,.;/](?:un)?vote\b)(?P<colon>\s*+:)?",
    re.IGNORECASE,
)
# After a space or a sentence, but not as a part of a path or an address.
_BEFORE_SLASH = re.compile(r"(?:\A|[\s\x03]|(?:\A|\s)(?:\(|[\w'’]+[.,;:!?…]+|/?(?i:unvote)))\Z")
_GAP = re.compile(rf"(?>(?:[^\S{OPEN}]|{OPEN}+(?=[ \t]))*)")
_NOT_A_NAME = re.compile(
    r"\s*+(?:counts?|tally|tallies|history|totals?|analysis|summary|records?|patterns?)\b",
    re.IGNORECASE,
)
_PLAIN_UNVOTE = re.compile(r"[\s.!]*+\Z|[\s,;./&]*+(?:and )?vote\s*+:", re.IGNORECASE)
_LINKING = re.compile(r"[\s,;./&-]*+(?>(?:(?:and|then)\s++)*)", re.IGNORECASE)


@dataclass
class Form:
    kind: Kind
    start: int
    end: int
    slash: bool = False
    name: str = ""
    shown: str = ""


def find(line: Line, bold_name: Callable[[str], bool] | None) -> list[Form]:
    keywords = list(_keywords(line))
    limits = [keyword.start() for keyword in keywords[1:]] + [len(line.mask)]
    forms = [_read(line, *pair) for pair in zip(keywords, limits, strict=False)]
    if not forms and bold_name and (form := _bold_line(line)) and bold_name(form.name):
        return [form]
    return forms


def _kind(keyword: re.Match[str]) -> Kind:
    return _KINDS[keyword["word"][0].lower()]


def _keywords(line: Line) -> Iterator[re.Match[str]]:
    unvote = None
    for keyword in _KEYWORD.finditer(line.mask):
        start = keyword.start()
        if keyword[0] == TAG:
            found = True
        elif keyword["slash"]:
            found = bool(_BEFORE_SLASH.search(line.mask[max(0, start - 40) : start]))
        else:
            found = _stands_out(line, keyword) or bool(unvote and _follows(line, unvote, keyword))
        if found:
            yield keyword
        unvote = keyword if found and keyword["word"] and _kind(keyword) == "unvote" else None


def _stands_out(line: Line, keyword: re.Match[str]) -> bool:
    """Whether a keyword without a slash begins a line, bold text or a clause of it."""
    start, end = keyword.span()
    is_vote = _kind(keyword) == "vote"
    if is_vote and not keyword["colon"] and _NOT_A_NAME.match(line.mask, end):
        return False
    bold = line.span_at(start, "b")
    if bold and _begins(line, start):
        # A bold "vote" by itself is a stressed word.
        return bool(keyword["colon"] or not is_vote or line.mask[end : line.ends[bold]].strip())
    if bold and keyword["colon"] and line.mask[max(0, start - 2) : start] in {", ", ". ", "; "}:
        return True
    if start != line.first:
        return False
    if keyword["colon"] or keyword[0].startswith("##"):
        return True
    return not is_vote and bool(_PLAIN_UNVOTE.match(line.mask, end))


def _begins(line: Line, start: int) -> bool:
    before = start
    while before and line.mask[before - 1].isspace():
        before -= 1
        if not line.span_at(before, "b"):
            return True
    return not before


def _follows(line: Line, unvote: re.Match[str], keyword: re.Match[str]) -> bool:
    """The second half of "Unvote, vote Otter" or "Unvote: Vole, vote: Otter"."""
    if _NOT_A_NAME.match(line.mask, keyword.end()) and not keyword["colon"]:
        return False
    between = line.mask[unvote.end() : keyword.start()]
    together = line.span_at(unvote.start(), "b") is line.span_at(keyword.start(), "b")
    if _LINKING.fullmatch(between):
        return bool(keyword["colon"]) or together
    if unvote["slash"] or not together:
        return False
    return between.rstrip().endswith((",", ";", ".")) or (
        bool(keyword["colon"]) and len(between.split()) == 1
    )


def _read(line: Line, keyword: re.Match[str], limit: int) -> Form:
    start, after = keyword.span()
    if keyword[0] == TAG:
        run = line.run_at(start)
        kind: Kind = "vote" if run.info == "vote" else "unvote"
        name = run.text if kind == "vote" else ""
        return Form(kind, start, after, name=name, shown=label(kind, run.text))
    kind, slash = _kind(keyword), bool(keyword["slash"])
    ends_a_clause = not keyword["colon"] and line.mask.startswith(tuple(",.;!?)"), after)
    if ends_a_clause or (kind == "unvote" and slash):
        return Form(kind, start, after, slash, shown=line.text(start, after))
    begin, end = _name_extent(line, keyword, limit)
    typed = line.text(begin, end).strip()
    if line.mask[start - 1 : start] == "(" and typed.count(")") > typed.count("("):
        end = begin + line.typed[begin:end].rindex(")")
        typed = line.text(begin, end).strip()
    shown = f"{line.mask[start:after].replace(CLOSE, '').replace(OPEN, '')} {typed}".strip()
    name = "" if kind == "unvote" else tags.unquote(typed)
    if name and line.run_at(begin).kind == "mention":
        name = name.removeprefix("@")
    return Form(kind, start, end, slash, name, shown)


def _name_extent(line: Line, keyword: re.Match[str], limit: int) -> tuple[int, int]:
    start, after = keyword.span()
    gap = _GAP.match(line.mask, after, limit)
    begin = gap.end() if gap else after
    ends = [line.ends[span] for span in line.run_at(start).spans]
    if any(end <= begin for end in ends):
        if _kind(keyword) == "unvote":
            return after, after
        # In "[b]Vote:[/b] [b]Otter[/b] for lurking" the name has markup of its own.
        if line.mask.startswith(OPEN, begin) and begin + 1 < limit:
            ends += [line.ends[span] for span in line.run_at(begin + 1).spans if span.style == "b"]
    end = min([limit, *(end for end in ends if end > begin)])
    if (hidden := line.hidden.find("x", begin, end)) >= 0:
        end = hidden
    trailing = f" \t,;({OPEN}{CLOSE}" if end == limit < len(line.mask) else f" \t{OPEN}{CLOSE}"
    if end < len(line.mask):
        while end > begin and line.mask[end - 1] == OPEN:
            end -= 1
    return begin, begin + len(line.typed[begin:end].rstrip(trailing))


def _bold_line(line: Line) -> Form | None:
    if line.first >= line.last or not (bold := line.span_at(line.first, "b")):
        return None
    if line.ends[bold] < line.last or "x" in line.hidden[line.first : line.last].lstrip("x"):
        return None
    start = next(at for at, run in zip(line.starts, line.runs, strict=True) if bold in run.spans)
    name = line.text(start, line.ends[bold]).strip()
    if len(name) > _MAX_BOLD_NAME or TAG in name:
        return None
    return Form("vote", start, line.ends[bold], name=name, shown=name)


def label(kind: str, name: str) -> str:
    """How a [vote] or [unvote] tag reads."""
    return f"{kind.capitalize()}: {name}" if name else kind.capitalize()
