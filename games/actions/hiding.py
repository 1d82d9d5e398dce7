"""Hiding a post, and showing it again. A claim in it goes too; a vote or a nomination stands."""

from django.db.models import Q
from django.urls import reverse
from django.utils.html import format_html

from games.access import THREAD, room_rules
from games.access.rights import keeps_order
from games.actions import hooks
from games.actions.asking import require_consent
from games.actions.drafts import JOIN
from games.actions.path import Move, writing
from games.actions.refusals import RefusedError
from games.actions.shortfalls import judge_again
from games.actions.write import Write
from games.markup import QuoteRef
from games.markup.redact import without_quotes
from games.models import Original, Post, Room
from games.queries.conduct import post_at, post_in_words


def hide(move: Move, key: str, number: int, reason: str = "", *, agreed: str | None = None) -> None:
    """The reason is shown in the post's place."""
    with writing(move) as write:
        post = _require_post(write, key, number)
        if post.hidden:
            raise RefusedError("That post is already hidden.")
        lines = [
            f"This hides {post_in_words(write, post)}, and every quote that links to it.",
            "Its readers see that the host hid it. You can show it again.",
        ]
        if claim := _claim_in(post):
            lines.append("Its claim is hidden with it.")
            post.counted = post.counted.replace(claim, "").replace(JOIN * 2, JOIN)
            post.counted = post.counted.removeprefix(JOIN).removesuffix(JOIN)
        if post.counted:
            lines.append(f"What it did still counts. {post.counted}.")
        require_consent(lines, agreed)
        trace = "The host has hidden this post." + (f" Reason: {reason}" if reason else "")
        Original.objects.get_or_create(post=post, defaults=_words(post))
        post.hidden = True
        _rewrite(write, post, trace, format_html('<p class="muted">{}</p>', trace))
        _follow_quotes(write, post)
        judge_again(write, post)
        why = f" Reason: {reason}" if reason else ""
        write.log_host_act("HidePost", f"Hid {post_in_words(write, post)}.{why}")


def show_again(move: Move, key: str, number: int) -> None:
    with writing(move) as write:
        post = _require_post(write, key, number)
        if not post.hidden:
            raise RefusedError("That post is not hidden.")
        post.hidden = False
        if (claim := _claim_in(post)) and claim not in post.counted:
            post.counted = JOIN.join(filter(None, [post.counted, claim]))
        post.save(update_fields=["hidden", "counted"])
        _follow_quotes(write, post)
        judge_again(write, post)
        write.log_host_act("ShowPost", f"Showed {post_in_words(write, post)} again.")


def _claim_in(post: Post) -> str:
    """As the post's badge words it."""
    if post.room.key != THREAD or post.player is None:
        return ""
    claim = post.player.claims.filter(post_number=post.number).first()
    return f"Claim: {claim.role}" if claim else ""


def _require_post(write: Write, key: str, number: int) -> Post:
    if not keeps_order(write.viewer):
        raise RefusedError("Only a host who holds no seat can do that.")
    if (post := post_at(write.viewer, key, number)) is None:
        raise RefusedError("There is no such post by a person.")
    return post


def _follow_quotes(write: Write, changed: Post) -> None:
    """Each is made afresh from its original, so posts can be hidden and shown in any order."""
    slug, posts = write.game.slug, Post.objects.filter(room__game=write.game)

    def url(key: str, number: int) -> str:
        return reverse("permalink", args=[slug, key, number])

    def url_of(ref: QuoteRef) -> str:
        return addresses.get((ref.room or THREAD, ref.number or 0), "")

    hidden = posts.filter(hidden=True).values_list("room__key", "number")
    addresses = {(key, number): url(key, number) for key, number in hidden}
    link = f'<cite><a href="{url(changed.room.key, changed.number)}"'
    touched = Q(pk=changed.pk) | Q(html__contains=link) | Q(original__html__contains=link)
    for post in posts.filter(touched, hidden=False).select_related("room"):
        original, _ = Original.objects.get_or_create(post=post, defaults=_words(post))
        source, html = without_quotes(original.source, original.html, {*addresses.values()}, url_of)
        if html == original.html:
            original.delete()
        _rewrite(write, post, source, html)


def _words(post: Post) -> dict[str, str]:
    return {"source": post.source, "html": post.html}


def _rewrite(write: Write, post: Post, source: str, html: str) -> None:
    room = Room.objects.get(pk=post.room_id)
    room.revision += 1
    room.save(update_fields=["revision"])
    post.source, post.html, post.revision = source, html, room.revision
    post.save(update_fields=["source", "html", "hidden", "counted", "revision"])
    hooks.rewritten.send(None, write=write, post=post, room=room.key)
    # An undo can leave a room behind that nobody reads.
    if rule := room_rules(write).get(room.key):
        write.changed(rule.audience)
