"""Which addresses may be linked, and finding bare ones in text."""

import re
from collections.abc import Iterator

from linkify_it import LinkifyIt  # type: ignore[import-untyped]

_ALLOWED = re.compile(r"https?://[^/\\\s]|mailto:\S|/(?![/\\\s])|[#?]", re.IGNORECASE)
_BARE = re.compile(r"(?<![\w.+@/-])(?:www\.|[\w.+-]{1,64}+@)[\w-]{1,63}+\.[^\s<>]{2,300}+")


def allowed(url: str) -> bool:
    """Only http(s), mailto and this site. Browsers read `//host` and `/\\host` as another site."""
    return bool(_ALLOWED.match(url))


def trim(url: str) -> str:
    """Drop the punctuation of the sentence around an address."""
    spare = url.count(")") - url.count("(")
    end = len(url)
    while end and (url[end - 1] in ".,;:!?*_~'’" or (url[end - 1] == ")" and spare > 0)):
        spare -= url[end - 1] == ")"
        end -= 1
    return url[:end]


class BareLinks:
    """Finds www. and email addresses. Other bare domains stay text, as names look like them."""

    def __init__(self) -> None:
        # One for each post, since it keeps state between calls.
        self._linkify: LinkifyIt | None = None

    def find(self, text: str) -> Iterator[tuple[int, int, str]]:
        # Linkify is slow on long text, so it sees only short, likely words.
        for word in _BARE.finditer(text):
            self._linkify = self._linkify or LinkifyIt()
            for link in self._linkify.match(word[0]) or ():
                if allowed(link.url):
                    yield word.start() + link.index, word.start() + link.last_index, link.url
