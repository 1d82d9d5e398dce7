"""Checking a new post's quotes against their sources, and marking those that differ."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from django.db.models import Q
from django.urls import reverse

from games import markup
from games.access import THREAD, Viewer
from games.markup import faithful
from games.models import Post

# The work for one post is bounded. A quote past these limits is marked as not checked.
MAX_SOURCES = 100
MAX_LOADED = 600_000
MAX_PARSED = 20_000
MAX_SEARCHED = 20_000_000
MAX_VERSIONS = 10

CHANGED = "Changed: the linked post does not say this."
SECOND_HAND = "Not all their own words: the linked post was quoting."
EARLIER = "Edited since: the linked post used to say this."
MISSING = "There was no such post when this was written."
UNCHECKED = "Not checked against the linked post."
_Address = tuple[str, int]


class _TooCostlyError(Exception):
    pass


class _Budget:
    def __init__(self, characters: int) -> None:
        self.left = characters

    def spend(self, characters: int) -> None:
        self.left -= characters
        if self.left < 0:
            raise _TooCostlyError


def quote_url(viewer: Viewer, room: str | None, number: int) -> str | None:
    room = room or THREAD
    known = room in viewer.rooms
    return reverse("permalink", args=[viewer.game.slug, room, number]) if known else None


def mark_misquotes(viewer: Viewer, key: str, parsed: markup.Parsed) -> markup.Parsed:
    """Call it outside the game's lock.

    A mark tells the post's readers something of the source, so a source is read only if it is in
    the same room or in a public one.
    """
    if not any(ref.number is not None for ref in parsed.quotes):
        return parsed
    readable = {name for name, room in viewer.rooms.items() if room.audience.public or name == key}
    cited = dict.fromkeys(
        (ref.room or THREAD, ref.number)
        for ref in parsed.quotes
        if ref.number is not None and (ref.room or THREAD) in readable
    )
    checker = _Checker(viewer, list(cited)[:MAX_SOURCES])
    quotes = faithful.linked_quotes(parsed.html)
    found = [(quote, mark) for quote in quotes if (mark := checker.mark(quote))]
    notes = dict.fromkeys(f"Your quote of {quote.cite} is marked. {mark}" for quote, mark in found)
    html = faithful.marked(parsed.html, {quote.at: mark for quote, mark in found})
    return replace(parsed, html=html, notes=(*parsed.notes, *list(notes)[:3]))


class _Checker:
    def __init__(self, viewer: Viewer, addresses: Collection[_Address]) -> None:
        self._parsed, self._searched = _Budget(MAX_PARSED), _Budget(MAX_SEARCHED)
        self._sources: dict[tuple[str, int], tuple[faithful.Source, faithful.Source]] = {}
        self._loaded = _Budget(MAX_LOADED)
        self._earlier: dict[int, list[faithful.Source]] = {}
        posts = _load(viewer, addresses)
        self._posts = {quote_url(viewer, *address): post for address, post in posts.items()}

    def mark(self, quote: faithful.Quote) -> str:
        if quote.url not in self._posts:
            return UNCHECKED
        if (post := self._posts[quote.url]) is None:
            return MISSING
        if not _credits(quote, post):
            by = "a notice from the game" if post.kind == Post.Kind.NOTICE else f"by {post.name}"
            return f"Wrong author: the linked post is {by}."
        mark = CHANGED
        try:
            for own, everything in self._readings(quote.url, post):
                if all(map(everything.says, quote.inner)):
                    if own.says(quote.own):
                        return ""
                    mark = SECOND_HAND if everything.says(quote.own) else mark
            if mark == CHANGED and post.edited_at and self._was_said(quote, post):
                mark = EARLIER
        except _TooCostlyError:
            return UNCHECKED
        return "" if self._is_the_source(quote, post) else mark

    def _readings(self, url: str, post: Post) -> Iterator[tuple[faithful.Source, faithful.Source]]:
        """As it is shown, and then as its source reads in a quote today, which may differ."""
        for afresh in (False, True):
            if (url, afresh) not in self._sources:
                own, everything = faithful.words_of(self._parse(post) if afresh else post.html)
                spend = self._searched.spend
                self._sources[url, afresh] = (
                    faithful.Source(own, spend),
                    faithful.Source(everything, spend),
                )
            yield self._sources[url, afresh]

    def _was_said(self, quote: faithful.Quote, post: Post) -> bool:
        if post.pk not in self._earlier:
            self._loaded.spend(0)  # Once it is spent, nothing more is fetched.
            newest = post.versions.reverse().values_list("html", flat=True)[:MAX_VERSIONS]
            found = []
            for html in () if post.hidden else newest:
                self._loaded.spend(len(html))
                found.append(faithful.Source(faithful.words_of(html)[0], self._searched.spend))
            self._earlier[post.pk] = found
        return any(words.says(quote.own) for words in self._earlier[post.pk])

    def _parse(self, post: Post) -> str:
        self._parsed.spend(len(post.source))
        try:
            html = markup.parse(f"[quote]\n{post.source}\n[/quote]", commands=False).html
        except markup.MarkupError:
            return ""
        return html.removeprefix("<blockquote>").removesuffix("</blockquote>")

    def _is_the_source(self, quote: faithful.Quote, post: Post) -> bool:
        """A post with broken tags is quoted as it was typed."""
        return not quote.inner and "".join(quote.own).split() == post.source.split()


def _credits(quote: faithful.Quote, post: Post) -> bool:
    author = quote.cite.rpartition(" #")[0]
    return author == "Post" or author.casefold().split() == post.name.casefold().split()


def _load(viewer: Viewer, addresses: Collection[_Address]) -> dict[_Address, Post | None]:
    """None for a post that does not exist. One that is past the limit is left out."""
    wanted = Q(pk=None)
    for key in {key for key, _ in addresses}:
        wanted |= Q(room__key=key, number__in=[n for room, n in addresses if room == key])
    posts = Post.objects.filter(wanted, room__game=viewer.game).select_related("room")
    found: dict[_Address, Post | None] = {}
    size = 0
    for post in posts.iterator(chunk_size=10):
        if (size := size + len(post.html) + len(post.source)) > MAX_LOADED and found:
            return found
        found[post.room.key, post.number] = post
    return dict.fromkeys(addresses) | found
