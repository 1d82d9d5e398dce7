"""Which posts a stored post quotes."""

import re

# Users' text cannot match this, since its angle brackets were escaped when it was posted.
_EDGE = re.compile(r'<blockquote>(?:<cite><a href="(?P<url>[^"]*)")?|(?P<close></blockquote>)')


def outer_links(html: str) -> list[str]:
    """A quote inside a quote is left out: the quoted post answered that one."""
    links, depth = [], 0
    for edge in _EDGE.finditer(html):
        if edge["url"] and not depth:
            links.append(edge["url"])
        depth += -1 if edge["close"] else 1
    return links
