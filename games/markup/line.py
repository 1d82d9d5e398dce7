"""One line of runs as a string that patterns can search."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from .runs import Run, Span

# Control characters never survive in a source. Patterns take these two for spaces.
OPEN, CLOSE = "\x1e", "\x1f"
INERT, TAG = "\x02", "\x03"
_NO_EDGES = str.maketrans("", "", OPEN + CLOSE)


class Line:
    """`typed` and `mask` have equal lengths; the mask blots out what can never be a keyword."""

    def __init__(self, runs: list[Run]) -> None:
        self.runs = runs
        self.starts: list[int] = []
        self.ends: dict[Span, int] = {}
        typed, mask, hidden = [], [], []
        at = 0
        for run in runs:
            text, masked = _spell(run)
            self.starts.append(at)
            at += len(text)
            typed.append(text)
            mask.append(masked)
            is_hidden = any(span.style in {"s", "spoiler"} for span in run.spans)
            hidden.append(("x" if is_hidden else " ") * len(text))
            self.ends.update(dict.fromkeys(run.spans, at))
        self.typed, self.mask, self.hidden = "".join(typed), "".join(mask), "".join(hidden)
        self.first = len(self.mask) - len(self.mask.lstrip())
        self.last = len(self.mask.rstrip())

    def run_at(self, at: int) -> Run:
        return self.runs[bisect_right(self.starts, at) - 1]

    def span_at(self, at: int, style: str) -> Span | None:
        return next((span for span in self.run_at(at).spans if span.style == style), None)

    def text(self, start: int, end: int) -> str:
        return self.typed[start:end].translate(_NO_EDGES)

    def in_plain_sight(self) -> str:
        """Its text, less what is struck out or in a spoiler."""
        shown = (
            char for char, hidden in zip(self.typed, self.hidden, strict=True) if hidden == " "
        )
        return "".join(shown).translate(_NO_EDGES)

    def cut(self, start: int, end: int) -> Iterator[Run]:
        index = max(bisect_right(self.starts, start) - 1, 0)
        while start < end and index < len(self.runs) and (at := self.starts[index]) < end:
            run = self.runs[index]
            if run.kind in {"text", "literal", "code"}:
                run = replace(run, text=run.text[max(start - at, 0) : end - at])
            yield run
            index += 1


def _spell(run: Run) -> tuple[str, str]:
    if run.kind in {"open", "close"}:
        edge = OPEN if run.kind == "open" else CLOSE
        return run.typed or edge, edge * (len(run.typed) or 1)
    if run.kind == "tag":
        return TAG, TAG
    if run.kind in {"text", "broken"} and all(span.style != "url" for span in run.spans):
        return run.text, run.text
    return run.text, INERT * len(run.text)
