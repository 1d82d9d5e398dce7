"""Quotes: writing one, and telling whether one would carry private words out of their room."""

import re

from games import markup
from games.access import THREAD, Viewer
from games.models import Post

# Anything shorter could be a part of two posts by chance, so it must match a whole line.
TELLING_LENGTH = 20
_PLAIN_NAME = re.compile(r"[\w .:-]+")
_PROBE = markup.Command("unvote")


def quote(post: Post, key: str, part: str = "") -> str:
    """Markup that quotes a post, or a selected part of it, and links back."""
    where = "" if key == THREAD else f" room={key}"
    name = post.name if _PLAIN_NAME.fullmatch(post.name) else markup.escape(post.name)
    opening = f'[quote="{name}"{where} post={post.number}]'
    words = part.strip() or post.source
    wrapped = f"{opening}\n{words}\n[/quote]\n"
    if _is_sealed(wrapped):
        return wrapped
    return f"{opening}\n{markup.escape(words)}\n[/quote]\n"


def _is_sealed(wrapped: str) -> bool:
    """A post with a stray closing tag could otherwise cast a vote for whoever quotes it."""
    try:
        parsed = markup.parse(f"{wrapped}\n/unvote")
    except markup.MarkupError:
        return False
    return parsed.commands == (_PROBE,) and markup.split_text(parsed.html)[0] == ["/unvote"]


def quotes_private_room(viewer: Viewer, key: str, parsed: markup.Parsed) -> bool:
    """Looks only at rooms that the poster can read, so the answer tells them nothing new."""
    if viewer.game.finished:
        return False
    public = {name for name, room in viewer.rooms.items() if room.audience.public}
    if any(ref.room and ref.room not in {key, *public} for ref in parsed.quotes):
        return True
    if "<blockquote" not in parsed.html or key not in public:
        return False
    lines = {line for line in markup.split_text(parsed.html)[1] if " " in line}
    private = _said_in(viewer, set(viewer.rooms) - public) if lines else ""
    suspects = [
        line
        for line in lines
        if (line if len(line) >= TELLING_LENGTH else f"\n{line}\n") in private
    ]
    # Words that have been said in public too are no secret.
    in_public = _said_in(viewer, public) if suspects else ""
    return any(line not in in_public for line in suspects)


def _said_in(viewer: Viewer, keys: set[str]) -> str:
    posts = Post.objects.filter(room__game=viewer.game, room__key__in=keys)
    pages = posts.values_list("html", flat=True).iterator()
    return "".join(f"\n{line}\n" for html in pages for line in markup.split_text(html)[0])
