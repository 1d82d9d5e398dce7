"""The spelling of BBCode's tags and their arguments."""

import re

from markdown_it.common.utils import unescapeAll

from .values import QuoteRef

# Every repeat is bounded, so that a run of unfinished tags costs no more than its length.
_QUOTED = r"""["“”„](?>(?:\\.|[^"“”\\\n]){0,300})["“”]"""
_BARE = r"(?>(?:\\.|\[[^\[\]/\n]{0,20}\]|[^\[\]\\\n]){0,300})"
ARGUMENT = rf"(?: ?= ?(?>(?:{_QUOTED})?){_BARE}| {{1,5}}\w{{1,12}}={_BARE}| )?"
FORMATTING = re.compile(r"\[/?(?:b|i|u|url|colou?r|size)(?:=[^\[\]\n]{0,300})?\]", re.IGNORECASE)

_LEADING_QUOTED = re.compile(_QUOTED)
_ATTRIBUTE = re.compile(r"""\s(\w+)=["“”']?([^\s"“”']*)["“”']?""")
_PAIRS = {'""', "''", "“”", "””", "““", "„“", "‘’", '“"', '"”'}


def unquote(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and text[0] + text[-1] in _PAIRS else text


def plain(text: str) -> str:
    """A name or title without its formatting tags and escapes."""
    return unescapeAll(unquote(FORMATTING.sub("", text)))


def value(argument: str) -> str:
    return argument.strip().removeprefix("=").strip()


def quote_ref(argument: str) -> QuoteRef:
    """Read the `="Name" room=mafia post=12` of a quote tag."""
    text = value(argument) if argument.lstrip().startswith("=") else argument
    if quoted := _LEADING_QUOTED.match(text):
        end = quoted.end()
    else:
        first = _ATTRIBUTE.search(text)
        end = first.start() if first else len(text)
    attributes = {key.lower(): found for key, found in _ATTRIBUTE.findall(text[end:])}
    post = attributes.get("post", "")
    # Nine digits fit any database's integer.
    number = int(post) if re.fullmatch("[0-9]{1,9}", post) else None
    return QuoteRef(attributes.get("room") or None, number, plain(text[:end]))
