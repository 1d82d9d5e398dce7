"""Hiding a post, and showing it again. A claim in it goes too; a vote or a nomination stands."""

from collections.abc import Set
from contextlib import suppress

from django.db.models import Max, Q, QuerySet
from django.urls import reverse
from django.utils.html import format_html

from games.access import THREAD, Viewer
from games.access.rights import keeps_order
from games.core.consent import require_consent
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.models import Game, Original, Post
from games.play.activity.shortfalls import judge_again
from games.play.conduct.reports import post_at, post_in_words
from games.play.conduct.rewriting import Address, redacted, rewrite, unlocked
from games.play.thread import rolls
from games.play.thread.new_post import JOIN


def hide(move: Move, key: str, number: int, reason: str = "", *, agreed: str | None = None) -> None:
    """The reason is shown in the post's place. Its quotes go first, so none can be left behind."""
    seen = 0
    with suppress(RefusedError):  # Refused again below, in its proper order.
        post = _post_to_hide(unlocked(move), key, number, agreed)
        seen = _follow_quotes(move, post, also_hidden={(key, number)})
    with writing(move) as locked:
        post = _post_to_hide(locked.viewer, key, number, agreed)
        trace = "The host has hidden this post." + (f" Reason: {reason}" if reason else "")
        Original.objects.get_or_create(post=post, defaults=_words(post))
        post.hidden = True
        rewrite(locked, post, trace, format_html('<p class="muted">{}</p>', trace))
        meanwhile = _shown(locked.game).filter(Q(pk__gt=seen) | Q(revision__gt=0))
        for quoting in meanwhile.filter(html__contains=_link_to(locked.game, post)):
            _redraw(locked, quoting)
        judge_again(locked, post)
        _retell_rolls(locked, post)
        why = f" Reason: {reason}" if reason else ""
        locked.log_host_act("HidePost", f"Hid {post_in_words(locked, post)}.{why}")


def show_again(move: Move, key: str, number: int) -> None:
    with suppress(RefusedError):
        viewer = unlocked(move)
        _as_shown(viewer.game, _require_post(viewer, key, number))
    with writing(move) as locked:
        post = _require_post(locked.viewer, key, number)
        if not post.hidden:
            raise RefusedError("That post is not hidden.")
        post.hidden = False
        if (claim := _claim_in(post)) and claim not in post.counted:
            post.counted = JOIN.join(filter(None, [post.counted, claim]))
        _redraw(locked, post)
        judge_again(locked, post)
        _retell_rolls(locked, post)
        locked.log_host_act("ShowPost", f"Showed {post_in_words(locked, post)} again.")
    _follow_quotes(move, post)


def _retell_rolls(locked: LockedGame, post: Post) -> None:
    if notice := rolls.retold(locked, post):
        rewrite(locked, *notice)


def _post_to_hide(viewer: Viewer, key: str, number: int, agreed: str | None) -> Post:
    """With its badge as it will be, not yet saved."""
    post = _require_post(viewer, key, number)
    if post.hidden:
        raise RefusedError("That post is already hidden.")
    lines = [
        f"This hides {post_in_words(viewer.table, post)}, and every quote that links to it.",
        "Its readers see that the host hid it. You can show it again.",
    ]
    if claim := _claim_in(post):
        lines.append("Its claim is hidden with it.")
        post.counted = post.counted.replace(claim, "").replace(JOIN * 2, JOIN)
        post.counted = post.counted.removeprefix(JOIN).removesuffix(JOIN)
    if post.counted:
        lines.append(f"What it did still counts. {post.counted}.")
    require_consent(lines, agreed)
    return post


def _claim_in(post: Post) -> str:
    """As the post's badge words it."""
    if post.room.key != THREAD or post.player is None:
        return ""
    claim = post.player.claims.filter(post_number=post.number).first()
    return f"Claim: {claim.role}" if claim else ""


def _require_post(viewer: Viewer, key: str, number: int) -> Post:
    if not keeps_order(viewer):
        raise RefusedError("Only a host who holds no seat can do that.")
    if (post := post_at(viewer, key, number)) is None:
        raise RefusedError("There is no such post by a person.")
    return post


def _follow_quotes(move: Move, quoted: Post, also_hidden: Set[Address] = frozenset()) -> int:
    """A write for each post, parsed beforehand, since there may be any number of long ones.

    Returns the id of the last post that was looked at.
    """
    game = quoted.room.game
    link, posts = _link_to(game, quoted), _shown(game).exclude(pk=quoted.pk)
    seen = posts.aggregate(last=Max("pk"))["last"] or 0
    quoting = posts.filter(Q(html__contains=link) | Q(original__html__contains=link))
    for pk in list(quoting.values_list("pk", flat=True)):
        if post := posts.filter(pk=pk).first():
            _as_shown(game, post, also_hidden)
        with writing(Move(move.game_id, move.user)) as locked:
            if post := posts.filter(pk=pk).first():
                _redraw(locked, post, also_hidden)
    return int(seen)


def _redraw(locked: LockedGame, post: Post, also_hidden: Set[Address] = frozenset()) -> None:
    source, html = _as_shown(locked.game, post, also_hidden)
    original, _ = Original.objects.get_or_create(post=post, defaults=_words(post))
    if html == original.html:
        original.delete()
    rewrite(locked, post, source, html)


def _as_shown(game: Game, post: Post, also_hidden: Set[Address] = frozenset()) -> tuple[str, str]:
    """Made afresh from its original, so posts can be hidden and shown in any order."""
    original = Original.objects.filter(post=post).first() or post
    return redacted(game, original.source, original.html, post, also_hidden)


def _shown(game: Game) -> QuerySet[Post]:
    return Post.objects.filter(room__game=game, hidden=False).select_related("room")


def _link_to(game: Game, post: Post) -> str:
    return f'<cite><a href="{reverse("permalink", args=[game.slug, post.room.key, post.number])}"'


def _words(post: Post) -> dict[str, str]:
    return {"source": post.source, "html": post.html}
