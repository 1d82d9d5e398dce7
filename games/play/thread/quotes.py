"""Quotes: writing one, and telling whether one would carry private words out of their room."""

import re
from html import unescape
from itertools import chain, islice

from django.db.models import QuerySet

from games import markup
from games.access import THREAD, Viewer
from games.markup import Parsed
from games.models import Post, Version
from games.play.thread.rooms import hidden_rows

# Anything shorter could be a part of two posts by chance, so it must match a whole line.
TELLING_LENGTH = 20
MOST_CITED = 100
BATCH = 200
# Enough for a post's HTML, where every "<" in text is escaped and every attribute is in quotes.
_TAG = re.compile(r'<[^>"]*(?:"[^"]*"[^>"]*)*>')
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
    """Looks only at rooms that the poster can read, so the answer tells them nothing new.

    It may read whole rooms, so call it outside the game's lock.
    """
    if viewer.game.finished:
        return False
    public = {name for name, room in viewer.rooms.items() if room.audience.public}
    if any(ref.room and ref.room not in {key, *public} for ref in parsed.quotes):
        return True
    if "<blockquote" not in parsed.html or key not in public:
        return False
    lines = {line for line in markup.split_text(parsed.html)[1] if " " in line}
    lines -= {f"{ref.author} #{ref.number}".casefold() for ref in parsed.quotes}  # Their headers.
    posts = Post.objects.filter(room__game=viewer.game)
    in_public = posts.filter(room__key__in=public)
    # Words that have been said in public are no secret. Most are in the post that they link to.
    cited = [ref.number for ref in parsed.quotes if ref.number and not ref.room][:MOST_CITED]
    lines -= _said_in(in_public.filter(room__key=THREAD, number__in=cited), lines)
    in_private = posts.filter(room__key__in=set(viewer.rooms) - public)
    suspects = _said_in(in_private, lines, whole_if_short=True)
    return suspects != _said_in(in_public, suspects)


def _said_in(posts: QuerySet[Post], lines: set[str], *, whole_if_short: bool = False) -> set[str]:
    """Those of the lines that are someone's own words. Only a post that may hold one is parsed."""
    if not lines:
        return set()
    sought = {line: _letters(line) for line in lines}
    # What a host has edited out can still be read in its room, and copied from there.
    earlier = Version.objects.filter(post__in=posts.filter(edited_at__isnull=False, hidden=False))
    pages = chain.from_iterable(
        rows.order_by("-pk").values_list("html", flat=True).iterator(chunk_size=BATCH)
        for rows in (posts, earlier)
    )
    while sought and (batch := [(html, _letters_of(html)) for html in islice(pages, BATCH)]):
        together = "\n".join(letters for _, letters in batch)
        likely = [line for line, letters in sought.items() if letters in together]
        for html, letters in batch if likely else ():
            if here := [line for line in likely if line in sought and sought[line] in letters]:
                own = "\n".join(["", *markup.split_text(html)[0], ""])
                for line in here:
                    whole = whole_if_short and len(line) < TELLING_LENGTH
                    if (f"\n{line}\n" if whole else line) in own:
                        del sought[line]
    return lines - set(sought)


def _letters_of(html: str) -> str:
    return _letters(unescape(_TAG.sub("", html)).casefold())


def _letters(text: str) -> str:
    return "".join(text.split())


def quotes_hidden_post(viewer: Viewer, parsed: Parsed) -> bool:
    cited = {(ref.room or THREAD, ref.number) for ref in parsed.quotes if ref.number}
    if not cited:
        return False
    posts = hidden_rows(viewer).filter(number__in={number for _, number in cited})
    return not cited.isdisjoint(posts.values_list("room__key", "number"))
