"""Reactions. One says something, so it takes the right to post in that room at that moment."""

from games.access import Viewer
from games.access.rights import has_reactions
from games.core.lock import Move, writing
from games.core.refusals import RefusedError
from games.models import Post, Reaction
from games.play.activity import counting
from games.play.thread.new_post import in_play
from games.play.thread.responses import sum_up
from rules_engine.speech import has_last_post


def why_cannot_react(viewer: Viewer, key: str) -> str | None:
    if not has_reactions(viewer, key):
        return "There are no reactions here."
    if why := viewer.why_cannot_post(key):
        return why
    if viewer.player and in_play(viewer, key):
        # It would not use up that post, so they could go on signalling.
        if has_last_post(viewer.table.state, viewer.player.seat):
            return "You have one last post, and cannot react."
        try:
            counting.require_room_under_cap(viewer)
        except RefusedError as refusal:
            return str(refusal)
    return None


def react(move: Move, key: str, number: int, kind: Reaction.Kind, *, on: bool = True) -> None:
    """Says how it should stand, and does not toggle, so doing it twice is doing it once."""
    with writing(move) as locked:
        viewer = locked.viewer
        if why := why_cannot_react(viewer, key):
            raise RefusedError(why)
        posts = Post.objects.filter(room__game=locked.game, room__key=key, number=number)
        post = posts.exclude(name="").only("room", "hidden").first()
        if post is None:
            raise RefusedError("There is no such post to react to.")
        if post.hidden:
            raise RefusedError("The host has hidden that post.")
        own = {"post": post, "kind": kind, "name": viewer.pen_name(key)}
        if on:
            by = {"user": move.user, "created_at": locked.arrived_at}
            changed = Reaction.objects.get_or_create(**own, defaults=by)[1]
        else:
            changed = Reaction.objects.filter(**own).delete()[0] > 0
        if changed:
            sum_up(locked, post.room_id, [post.pk])
