"""The reactions and replies under a post. They are summed up on its row, so a page asks nothing."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from games.access import room_rules
from games.core.locked_game import LockedGame, render_for_all
from games.models import Post, Reaction, Reply, Room
from games.play.thread.rooms import OpenRoom


def sum_up(locked: LockedGame, room_id: int, post_ids: Collection[int]) -> None:
    """After a change to these posts' reactions or replies. It tells the room's open pages."""
    room = Room.objects.get(pk=room_id)
    room.responded += 1
    room.save(update_fields=["responded"])
    reactions, replies = _reactions(post_ids), _replies(post_ids)
    posts = list(Post.objects.filter(pk__in=post_ids).only("number", "hidden"))
    for post in posts:
        found = {"reactions": reactions[post.pk], "replies": replies[post.pk]}
        post.responses = found if any(found.values()) else None
        post.responded = room.responded
    Post.objects.bulk_update(posts, ["responses", "responded"])
    # An undo can leave a room behind that nobody reads.
    if rule := room_rules(locked).get(room.key):
        drawn = for_open_pages(posts, locked.game.slug, room.key)
        locked.push(rule.audience, {"type": "responses", "room": room.key, "posts": drawn})


def _reactions(post_ids: Collection[int]) -> dict[int, list[tuple[str, list[str]]]]:
    """Kinds and names in the order in which they came, so that nothing moves under a finger."""
    names: dict[int, dict[str, list[str]]] = defaultdict(dict)
    rows = Reaction.objects.filter(post__in=post_ids).order_by("pk")
    for post, kind, name in rows.values_list("post", "kind", "name"):
        names[post].setdefault(kind, []).append(name)
    return {post: list(names[post].items()) for post in post_ids}


def _replies(post_ids: Collection[int]) -> dict[int, list[tuple[int, str]]]:
    found = defaultdict(list)
    rows = Reply.objects.filter(quoted__in=post_ids).order_by("quoting__number")
    for post, number, name in rows.values_list("quoted", "quoting__number", "quoting__name"):
        found[post].append((number, name))
    return found


def responded_since(room: OpenRoom, count: int | None, first: int, last: int) -> list[Post]:
    """Among the posts that an open page shows. It costs no query while there are none."""
    if room.row is None or count is None or room.row.responded <= count:
        return []
    posts = room.row.posts.filter(number__range=(first, last), responded__gt=count)
    return list(posts.only("room", "number", "hidden", "responses", "responded"))


def for_open_pages(posts: list[Post], slug: str, key: str) -> list[dict[str, Any]]:
    """The same for every reader. responses.js marks the reader's own."""
    template = "games/thread/responses.html"
    return [
        {
            "number": post.number,
            "version": post.responded,
            "html": render_for_all(template, post=post, slug=slug, room_key=key).strip(),
        }
        for post in posts
    ]
