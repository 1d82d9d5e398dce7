"""The lines of a post without their markup, and what that markup said of them."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from games.markup.pasted import MARKER, RULE, STRUCK, lines_of, unwrapped, without_tags

# Stand-ins that carry a span's ends through the removal of tags.
_RED, _PLAIN, _STRIKE, _STRONG = "\ue000\ue001\ue002\ue003"
_STAND_INS = re.compile("[\ue000-\ue003]")
_COLOUR = re.compile(
    r"(?i)\[colou?r=([^\]\n]{1,30})\]|\[/colou?r\]|</(?:span|font)>"
    r"|<(?:span|font)\b[^<>\n]{0,100}?color\s?[:=]\s?[\"']?([#\w]{1,20})[^<>\n]{0,100}>"
)
_REDS = ("red", "darkred", "crimson", "maroon", "firebrick")
_BOX = re.compile(r"(?i)\[(?:area|spoiler|hide|h\d?|heading)=\"?([^\]\n\"]{1,80})\"?\]")
_EMPHASIS = re.compile(r"(?i)\[(?:b|u|size=[^\]\n]{1,10}|h\d)\]|<(?:b|u|strong|h\d)>|\*\*|__")
_ROW_END = re.compile(r"(?i)<br ?/?>|</(?:p|li|tr|h\d)>|\[/tr\]|\[(?:hr|line)\]")
_CELL_END = re.compile(r"(?i)</t[dh]>|\[/t[dh]\]")
# Also where the post was cut before they close.
_KNOWN_TAG = re.compile(
    r"(?i)\[/?(?:[biu]|size|font|center|quote|url|user|area|spoiler|code)(?:=[^\]\n]{0,200})?\]"
    r"|</?(?:[abiups]|strong|em|span|font|[ou]l|li|div|h\d|table|tbody|t[rdh])(?: [^<>\n]{0,200})?>"
)
_LINK = re.compile(r"\[([^\[\]\n]{1,200})\]\(https?:[^()\s]{0,500}\)")
_ITALIC = re.compile(r"(?<![\w*])([*_`])(?=\S)([^*`\n]{1,200}?)(?<=\S)\1(?![\w*])")
_HASHES = re.compile(r"#{1,6}\s+")


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    # It had a bullet or a number.
    marked: bool
    indent: int
    # A Markdown heading, or a line that ends in a colon.
    headed: bool
    # It begins bold, large or underlined.
    strong: bool
    before_gap: bool
    # The parts of it that were red, and that were struck through.
    red: str
    struck: str


def read_lines(post: str) -> list[Line]:
    raw = unwrapped(lines_of(_without_markup(post)))
    found = []
    for number, (line, red) in enumerate(zip(raw, _red_parts(raw), strict=True)):
        plain = _plain(line).expandtabs(4)
        if not plain.strip() or RULE.fullmatch(plain):
            continue
        hashed = _HASHES.match(plain.strip())
        whole = _plain(line).strip()[hashed.end() if hashed else 0 :].strip("|= \t")
        text = MARKER.sub("", whole, count=1).strip().rstrip(",;\t ")
        if not any(map(str.isalnum, text)):
            continue
        found.append(
            Line(
                text=text.removesuffix(":"),
                marked=not whole.startswith(text),
                indent=len(plain) - len(plain.lstrip()),
                headed=bool(hashed) or text.endswith(":"),
                strong=line.lstrip(f" {_RED}{_PLAIN}").startswith(_STRONG),
                before_gap=_is_gap(raw[number + 1 : number + 2]),
                red=red,
                struck=_plain(" ".join(line.split(_STRIKE)[1::2])),
            )
        )
    return found


def _without_markup(post: str) -> str:
    text = _STAND_INS.sub("", post)
    text = STRUCK.sub(
        lambda found: f"{_STRIKE}{found['tagged'] or found['marked'] or ''}{_STRIKE}", text
    )
    text = _COLOUR.sub(lambda found: _RED if _is_red(found[1] or found[2]) else _PLAIN, text)
    text = _EMPHASIS.sub(_STRONG, _BOX.sub(r"\n\1:\n", text))
    text = _CELL_END.sub("\t", _ROW_END.sub("\n", text))
    text = _KNOWN_TAG.sub("", without_tags(_LINK.sub(r"\1", text)))
    return html.unescape(_ITALIC.sub(r"\2", text))


def _is_red(colour: str | None) -> bool:
    name = (colour or "").strip("\"' #").lower()
    if re.fullmatch("[0-9a-f]{3}|[0-9a-f]{6}", name):
        red, green, blue = bytes.fromhex(name if len(name) == 6 else re.sub("(.)", r"\1\1", name))
        return red >= 128 and max(green, blue) <= red / 2
    return name in _REDS


def _red_parts(lines: list[str]) -> Iterator[str]:
    """A colour can run over several lines."""
    is_red = False
    for line in lines:
        parts = []
        for part in re.split(f"([{_RED}{_PLAIN}])", line):
            if part in (_RED, _PLAIN):
                is_red = part == _RED
            elif is_red:
                parts.append(part)
        yield _plain("".join(parts))


def _plain(text: str) -> str:
    return _STAND_INS.sub("", text).replace("\xa0", " ")


def _is_gap(lines: list[str]) -> bool:
    return all(not _plain(line).strip() or RULE.fullmatch(_plain(line)) for line in lines)
