"""What every pasted list has round its items: tags, bullets, numbering, rules and quotes."""

import re
import unicodedata

# The joiners stay, since emoji and some scripts are spelled with them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
STRUCK = re.compile(r"(?i)\[(s|del|strike)\](?P<tagged>[^\n\[]*)\[/\1\]|~~(?P<marked>[^~\n]+)~~")
_LIST_TAG = re.compile(r"(?i)\[/?(?:list|[ou]l)(?:=[^\]\n]{0,20})?\]")
_ITEM_TAG = re.compile(r"(?i)\[(?:\*|li)\]")
_CLOSING_TAG = re.compile(r"\[/(\w+|\*)\]")
RULE = re.compile(r"(?i)```.*|sep=.|[-=_*|:,;\s]+")
# Nothing inside brackets or quotation marks parts two items.
_ENCLOSED = r"\((?!\d{1,2}\))[^()]*\)|\[[^\[\]]*\]|\"[^\"]*\"|“[^“”]*”"
MARKER = re.compile(
    r"(?:[-–—*+>•◦▪●○‣☐☑✓✔✅@\s]|\[[ xX]?\]|\[\d+\]|#\d+[.):]?\s)*"
    r"(?:\(?\d+(?:[.):](?!\d)|\ufe0f?\u20e3)[@\s]*(?=\S))?"
)
_WRAPPED = re.compile(r'"[^"]*"|“.*”|«.*»|\'.+\'|‘.+’|`.*`')


def lines_of(text: str) -> list[str]:
    return _INVISIBLE.sub("", unicodedata.normalize("NFC", text)).splitlines()


def without_tags(text: str) -> str:
    """A word in square brackets is part of an item, unless the list also closes it as a tag."""
    text = _ITEM_TAG.sub("\n- ", _LIST_TAG.sub("\n", text))
    for tag in set(_CLOSING_TAG.findall(text)):
        text = re.sub(rf"\[/?{re.escape(tag)}(?:=[^\]\n]*)?\]", "", text, flags=re.IGNORECASE)
    return text


def unwrapped(lines: list[str]) -> list[str]:
    """A list from a program has one pair of brackets round it all."""
    whole = re.fullmatch(r"\[((?:[^\[\]]|\[[^\[\]]*\])*)\]", "\n".join(lines).strip())
    return whole[1].splitlines() if whole else lines


def split(line: str, between: str) -> list[str]:
    parts, start = [], 0
    for found in re.finditer(f"{_ENCLOSED}|(?P<between>{between})", line):
        if found["between"] is not None:
            parts.append(line[start : found.start()])
            start = found.end()
    return [*parts, line[start:]]


def bare(part: str) -> str:
    name = " ".join(part.split()).removeprefix("**").removesuffix("**")
    if not _WRAPPED.fullmatch(name):
        name = MARKER.sub("", name, count=1)
    while _WRAPPED.fullmatch(name):
        name = name[1:-1].strip()
    # Rules, bare numbering and stray punctuation are no names, but an emoji can be one.
    is_name = any(char.isalnum() or unicodedata.category(char) == "So" for char in name)
    return name if is_name and not re.fullmatch(r"\d+[.)]", name) else ""
