"""BBCode's lists and tables, as HTML that nests properly however their tags were typed."""

from dataclasses import dataclass, field

MAX_OPEN = 20

# Focusable, so that a wide table can be scrolled by keyboard.
TABLE, TABLE_END = '<div class="sideways" tabindex="0"><table>', "</table></div>\n"
_LISTS, _CELLS = ("ul", "ol"), ("td", "th")
_OPEN = {"ul": "<ul><li>", "ol": "<ol><li>", "table": TABLE}
# The space keeps the words of two cells apart in a post's plain text.
_CLOSE = {"ul": "</li></ul>", "ol": "</li></ol>", "table": TABLE_END, "tr": "</tr>"}
_CLOSE |= {"td": "</td> ", "th": "</th> "}


@dataclass
class Layout:
    """What is open in one post, quote or spoiler. A method gives None for a tag out of place."""

    opened: list[str] = field(default_factory=list)
    item_is_empty: bool = False

    @property
    def in_table(self) -> bool:
        return "table" in self.opened

    def before_content(self) -> str:
        """A browser would move words that are in no cell out of their table."""
        self.item_is_empty = False
        if self.opened[-1:] in (["table"], ["tr"]):
            return self.cell("td") or ""
        return ""

    def begin(self, element: str) -> str | None:
        if len(self.opened) >= MAX_OPEN:
            return None
        html = self.before_content() + self._open(element)
        self.item_is_empty = element in _LISTS
        return html

    def item(self) -> str | None:
        if (html := self._close_inside(*_LISTS)) is None:
            return None
        if self.item_is_empty:
            return html
        return f"{html}</li><li>"

    def row(self) -> str | None:
        html = self._close_inside("table")
        return None if html is None else html + self._open("tr")

    def cell(self, element: str) -> str | None:
        if (html := self._close_inside("table", "tr")) is None:
            return None
        return html + (self._open("tr") if self.opened[-1] == "table" else "") + self._open(element)

    def end(self, family: str) -> str | None:
        if family == "item":
            return "" if set(_LISTS) & set(self.opened) else None
        elements = {"list": _LISTS, "table": ("table",), "row": ("tr",), "cell": _CELLS}[family]
        html = self._close_inside(*elements)
        return None if html is None else html + _CLOSE[self.opened.pop()]

    def end_all(self) -> str:
        return "".join(_CLOSE[element] for element in reversed(self.opened))

    def _open(self, element: str) -> str:
        self.opened.append(element)
        return _OPEN.get(element, f"<{element}>")

    def _close_inside(self, *elements: str) -> str | None:
        if not any(element in self.opened for element in elements):
            return None
        html = ""
        while self.opened[-1] not in elements:
            html += _CLOSE[self.opened.pop()]
            self.item_is_empty = False
        return html
