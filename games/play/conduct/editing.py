"""A host's edits to their own posts and to the opening post. Every earlier version is kept."""

from django.db.models import QuerySet

from games import markup
from games.access import Viewer
from games.access.rights import may_edit, writes_opening
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError
from games.models import Original, Post, Version
from games.play.conduct.reports import post_at, post_in_words
from games.play.conduct.rewriting import redacted, rewrite, unlocked
from games.play.thread import new_post
from games.play.thread.index import redraw_opening
from games.play.thread.pictures import follow_opening, with_pictures
from games.play.thread.quotes import quotes_hidden_post

# It is in the game's own row, which every page reads.
MAX_OPENING = 20_000


class OvertakenError(RefusedError):
    """The text was edited after this form was opened."""


def versions(viewer: Viewer, post: Post | None) -> QuerySet[Version]:
    """Oldest first. No post means the opening post."""
    kept = Version.objects.filter(game=viewer.game, post=post)
    return kept.none() if post and post.hidden else kept


def html_of(viewer: Viewer, version: Version) -> str:
    """Without its quotes of posts that have been hidden since."""
    return redacted(viewer.game, "", version.html)[1]


def read_edit(viewer: Viewer, key: str, post: Post, text: str) -> markup.Parsed:
    """As a new post would be read. Call it outside the game's lock."""
    ahead = new_post.parse_ahead_as(viewer, key, text)
    if ahead.parsed is None:
        raise FieldError("text", ahead.refusal)
    if _rolls_in(text) != _rolls_in(post.source):
        raise FieldError(
            "text", "An edit cannot add, change or remove a /roll or /pick. Make a new post for it."
        )
    return ahead.parsed


def read_opening(viewer: Viewer, text: str) -> markup.Parsed:
    """It can show the pictures that a post in the main room could."""
    try:
        return with_pictures(viewer, viewer.main_room, markup.parse(text, commands=False))
    except (markup.MarkupError, RefusedError) as error:
        raise FieldError("text", str(error)) from None


def edit_post(move: Move, key: str, number: int, text: str, edits_seen: int) -> None:
    """Nobody is notified, even of a new mention. Open pages draw the post again."""
    viewer = unlocked(move)
    parsed = read_edit(viewer, key, _own_post(viewer, key, number), text)
    with writing(move) as locked:
        post = _own_post(locked.viewer, key, number)
        if text == post.source:
            return
        if quotes_hidden_post(locked.viewer, parsed):
            raise FieldError("text", "That quotes a post which is hidden. Take the quote out.")
        whole = Original.objects.filter(post=post).first() or post
        _keep(locked, post, whole.source, whole.html, edits_seen)
        Original.objects.filter(post=post).delete()
        post.edited_at = locked.now
        post.save(update_fields=["edited_at"])
        rewrite(locked, post, text, parsed.html)
        locked.log_host_act("EditPost", f"Edited {post_in_words(locked, post)}.")


def write_opening(move: Move, text: str, edits_seen: int) -> None:
    """Empty text removes it."""
    html = read_opening(_opener(unlocked(move)), text).html
    with writing(move) as locked:
        game = _opener(locked.viewer).game
        if text == game.description.replace("\r\n", "\n"):
            return
        _keep(locked, None, game.description, game.description_html, edits_seen)
        done = "Removed" if not text else "Edited" if game.description else "Wrote"
        if done != "Wrote" or game.opening_edited_at or not game.in_signup:
            game.opening_edited_at = locked.now
        game.description, game.description_html = text, html
        game.save(update_fields=["description", "description_html", "opening_edited_at"])
        follow_opening(game)
        redraw_opening(locked)
        locked.log_host_act("EditOpening", f"{done} the opening post.")


def _keep(locked: LockedGame, post: Post | None, source: str, html: str, edits_seen: int) -> None:
    if edits_seen != versions(locked.viewer, post).count():
        raise OvertakenError(
            "This was edited after you opened the page, so nothing was saved. What it says now is"
            " below. Save again to replace that with your text."
        )
    Version.objects.create(
        game=locked.game,
        post=post,
        source=source,
        html=html,
        replaced_by=locked.viewer.user,
        replaced_at=locked.now,
    )


def _own_post(viewer: Viewer, key: str, number: int) -> Post:
    post = post_at(viewer, key, number)
    if post is None or not may_edit(viewer, post):
        raise RefusedError("Only a host who holds no seat can edit, and only their own posts.")
    if post.hidden:
        raise RefusedError("That post is hidden. Show it again before you edit it.")
    if why := viewer.why_cannot_post(key):
        raise RefusedError(why)
    return post


def _opener(viewer: Viewer) -> Viewer:
    if not writes_opening(viewer):
        raise RefusedError("During play, only a host who holds no seat can edit the opening post.")
    return viewer


def _rolls_in(source: str) -> tuple[str, ...]:
    try:
        return markup.parse(source, commands=False, dice=True).rolls
    except markup.MarkupError:  # It was posted under other limits.
        return ()
