"""The words of a post's HTML, its own apart from those that it quotes."""

from html.parser import HTMLParser

_BREAKS = {"blockquote", "br", "cite", "li", "p", "pre", "summary", "tr"}


def split_text(html: str) -> tuple[list[str], list[str]]:
    """Its own lines and its quoted lines, each in lower case with single spaces."""
    reader = _Reader()
    reader.feed(html)
    reader.close()
    reader.end_line()
    return reader.own, reader.quoted


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.own: list[str] = []
        self.quoted: list[str] = []
        self._depth = 0
        self._line: list[str] = []

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _BREAKS:
            self.end_line()
        self._depth += tag == "blockquote"

    def handle_endtag(self, tag: str) -> None:
        if tag in _BREAKS:
            self.end_line()
        self._depth -= tag == "blockquote"

    def handle_data(self, data: str) -> None:
        self._line.append(data)

    def end_line(self) -> None:
        if line := " ".join("".join(self._line).casefold().split()):
            (self.quoted if self._depth else self.own).append(line)
        self._line = []
