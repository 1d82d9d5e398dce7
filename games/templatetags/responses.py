"""The reactions and replies under a post. A page can have fifty, so no template draws them."""

import json
from collections.abc import Callable
from html import escape

from games.models import Post, Reaction

EMOJI = dict(Reaction.Kind.choices)
# More replies than this are folded away.
OPEN_REPLIES = 3


def responses_html(post: Post, link: Callable[[int], str], me: str = "", *, may: bool) -> str:
    """`me` is the reader's name, `may` whether they can react, and `link` gives a reply's URL."""
    if post.hidden or not post.responses:
        return ""
    chips = (
        _chip(post.number, kind, names, mine=me in names, may=may)
        for kind, names in post.responses["reactions"]
    )
    return "".join(chips) + _replies(post.responses["replies"], link)


def _chip(number: int, kind: str, names: list[str], *, mine: bool, may: bool) -> str:
    """The names are written out: who agreed is evidence, and a phone has no tooltips."""
    return (
        f'<button class="reaction" form="reacting" name="{"remove" if mine else "add"}"'
        f' value="{number}:{kind}" aria-pressed="{"true" if mine else "false"}"'
        f' data-by="{escape(json.dumps(names))}"{"" if may else " disabled"}>'
        f"<span>{EMOJI[kind]}</span> {escape(', '.join(names))}</button>"
    )


def _replies(replies: list[tuple[int, str]], link: Callable[[int], str]) -> str:
    if not replies:
        return ""
    links = " ".join(f'<a href="{link(n)}">{escape(name)} #{n}</a>' for n, name in replies)
    if len(replies) > OPEN_REPLIES:
        return (
            f'<details class="replies"><summary>{len(replies)} replies</summary>{links}</details>'
        )
    return f'<p class="replies"><span class="visually-hidden">Replies:</span> {links}</p>'
