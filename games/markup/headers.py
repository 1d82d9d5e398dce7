"""Who wrote a quote, read from its tag as this site or another forum writes it."""

import re

from . import tags
from .values import QuoteRef

_LEADING_QUOTED = re.compile(rf"{tags.QUOTED}|'.{{0,300}}?'(?=$|[\s,])")
_ATTRIBUTE = re.compile(r"""\s(\w+)=(?:["“”]([^"“”]*)["“”]|'([^']*)'(?!\w)|(.*?)(?=\s\w+=|$))""")
_BOOKKEEPING = re.compile(
    r",\s*(?:post|member|topic|full|username)\s*:.*"  # XenForo, Discourse
    r"|;\s*[a-z]?-?\d+\s*$"  # vBulletin, Vanilla
    r"|^(?:in post #?\d+,|originally posted by)\s+"  # MafiaScum
    r"|^@",  # ProBoards
    re.IGNORECASE,
)


def quote_ref(argument: str) -> QuoteRef:
    """Read the `="Name" room=mafia post=12` of a quote tag."""
    text = tags.value(argument) if argument.lstrip().startswith("=") else argument
    if quoted := _LEADING_QUOTED.match(text):
        end = quoted.end()
    else:
        first = _ATTRIBUTE.search(text)
        end = first.start() if first else len(text)
    attributes = {
        key.lower(): "".join(value).strip() for key, *value in _ATTRIBUTE.findall(text[end:])
    }
    named = text[:end].strip() or attributes.get("author") or attributes.get("name", "")
    author = _BOOKKEEPING.sub("", tags.plain(named)).strip()
    post = attributes.get("post", "")
    # Another forum's number is not that of a post here. Nine digits fit any database's integer.
    is_ours = attributes.keys() <= {"room", "post"} and re.fullmatch("[0-9]{1,9}", post)
    return QuoteRef(attributes.get("room") or None, int(post) if is_ours else None, author)
