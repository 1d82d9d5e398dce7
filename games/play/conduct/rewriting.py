"""What hiding and editing share: changing a stored post, so that open pages and searches follow."""

from collections.abc import Set
from functools import lru_cache

from django.urls import reverse

from games.access import THREAD, Viewer, room_rules
from games.core import hooks
from games.core.lock import Move
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.markup import QuoteRef
from games.markup.redact import without_quotes
from games.models import Game, Post, Room
from games.play.thread.index import redraw_opening
from games.table import Table

# A room's key, and a post's number in it.
Address = tuple[str, int]


def unlocked(move: Move) -> Viewer:
    if (game := Game.objects.filter(pk=move.game_id).first()) is None:
        raise RefusedError("That game has been deleted.")
    return Viewer(Table(game), move.user)


def redacted(
    game: Game,
    source: str,
    html: str,
    apart_from: Post | None = None,
    also_hidden: Set[Address] = frozenset(),
) -> tuple[str, str]:
    """A source and its HTML, without their quotes of the game's hidden posts."""
    posts = Post.objects.filter(room__game=game, room__revision__gt=0, hidden=True)
    others = posts.exclude(pk=apart_from.pk) if apart_from else posts
    hidden = frozenset(others.values_list("room__key", "number"))
    return _redacted(game.slug, source, html, hidden.union(also_hidden))


@lru_cache(maxsize=4)
def _redacted(slug: str, source: str, html: str, hidden: frozenset[Address]) -> tuple[str, str]:
    """Kept, so that asking before the lock is taken spares the parse under it."""
    urls = {address: reverse("permalink", args=[slug, *address]) for address in hidden}

    def url_of(ref: QuoteRef) -> str:
        return urls.get((ref.room or THREAD, ref.number or 0), "")

    return without_quotes(source, html, {*urls.values()}, url_of)


def rewrite(locked: LockedGame, post: Post, source: str, html: str) -> None:
    room = Room.objects.get(pk=post.room_id)
    room.revision += 1
    room.save(update_fields=["revision"])
    post.source, post.html, post.revision = source, html, room.revision
    post.save(update_fields=["source", "html", "hidden", "counted", "revision"])
    hooks.rewritten.send(None, locked=locked, post=post, room=room.key)
    if post.index_title:
        redraw_opening(locked)
    # An undo can leave a room behind that nobody reads.
    if rule := room_rules(locked).get(room.key):
        locked.changed(rule.audience)
