"""The index of a game: the posts of its thread that a host has marked, under the opening post."""

from typing import NamedTuple

from games.access import THREAD, Viewer
from games.access.rights import marks_index
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError
from games.models import Game, Post

MAX_TITLE = 80
MAX_ENTRIES = 200


class IndexLine(NamedTuple):
    number: int
    title: str


def entries(game: Game) -> list[IndexLine]:
    """It costs no query in a game whose hosts have marked and edited nothing."""
    if not game.opening_revision:
        return []
    marked = Post.objects.filter(room__game=game, room__key=THREAD, hidden=False)
    return [
        IndexLine(*row)
        for row in marked.exclude(index_title="").values_list("number", "index_title")
    ]


def post_to_mark(viewer: Viewer, number: int) -> Post | None:
    """Anyone's, or a notice."""
    if not marks_index(viewer) or number > 999_999_999:
        return None
    posts = Post.objects.filter(room__game=viewer.game, room__key=THREAD, hidden=False)
    return posts.filter(number=number).first()


def mark(move: Move, number: int, title: str, title_seen: str) -> None:
    """An empty title takes the post out of the index."""
    with writing(move) as locked:
        if (post := post_to_mark(locked.viewer, number)) is None:
            raise RefusedError("That post cannot be put in the index.")
        if title == post.index_title:
            return
        if title_seen != post.index_title:
            now = f"listed as “{post.index_title}”" if post.index_title else "out of the index"
            raise FieldError("title", f"This post is now {now}. Send this again to change that.")
        if not post.index_title and len(entries(locked.game)) >= MAX_ENTRIES:
            raise RefusedError(f"The index can list {MAX_ENTRIES} posts. Take one out first.")
        post.index_title = title
        post.save(update_fields=["index_title"])
        redraw_opening(locked)
        done = f"Put post #{number} in the index as “{title}”."
        locked.log_host_act("Index", done if title else f"Took post #{number} out of the index.")


def redraw_opening(locked: LockedGame) -> None:
    locked.game.opening_revision += 1
    locked.game.save(update_fields=["opening_revision"])
    locked.changed()
