"""Finding what people said in one room, by words, author and phase."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet

from games.access import Viewer
from games.models import Post
from games.play.thread.rooms import PAGE_SIZE, OpenRoom
from games.reading import phases, words
from games.reading.models import FoldedPost

HOST = "host"


@dataclass(frozen=True, slots=True)
class Search:
    terms: Sequence[str]
    # Seat numbers, and perhaps HOST. None at all means anyone.
    authors: Sequence[str]
    phase: str


def index_post(post: Post, **_: Any) -> None:
    FoldedPost.objects.create(post=post, text=words.fold(words.text_of(post.html)))


def index_again(post: Post, **_: Any) -> None:
    FoldedPost.objects.filter(post=post).update(text=words.fold(words.text_of(post.html)))


def pages_of(viewer: Viewer, room: OpenRoom, search: Search) -> "Paginator[int]":
    numbers = _matching(viewer, room, search)
    # Without words to look for, an index gives the count and the one page.
    return Paginator(list(numbers) if search.terms else numbers, PAGE_SIZE)


def _matching(viewer: Viewer, room: OpenRoom, search: Search) -> QuerySet[Post, int]:
    posts = Post.objects.filter(room=room.row, hidden=False) if room.row else Post.objects.none()
    if search.authors:
        by = Q(seat__in=[p.seat for p in viewer.table.players if str(p.seat) in search.authors])
        posts = posts.filter(by | Q(kind=Post.Kind.HOST) if HOST in search.authors else by)
    else:
        posts = posts.exclude(kind=Post.Kind.NOTICE)
    if search.phase == phases.AFTER:
        posts = posts.filter(phase=None, created_at__gte=viewer.game.finished_at)
    elif search.phase:
        posts = posts.filter(phase__in=phases.ids_of(viewer.game, search.phase))
    for term in search.terms:
        posts = posts.filter(folded__text__contains=term)
    return posts.values_list("number", flat=True)


def marked_posts(room: OpenRoom, numbers: Sequence[int], terms: Sequence[str]) -> list[Post]:
    """For showing only: their HTML has the hits marked."""
    found = Post.objects.filter(room=room.row, number__in=numbers)
    posts = list(found.select_related("author").defer("source"))
    for post in posts:
        post.html = words.highlight(post.html, terms)
    return posts
