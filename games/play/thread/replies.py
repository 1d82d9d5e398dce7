"""Who replied to a post: the later posts of its own room that quote it with a link."""

import re
from typing import Any

from django.urls import reverse

from games.core.locked_game import LockedGame
from games.markup.cited import outer_links
from games.models import Post, Reply
from games.play.thread.responses import sum_up

# Each is a row to write under the game's lock.
MOST_ANSWERED = 50


def follow_new_post(locked: LockedGame, post: Post, room: str, **_: Any) -> None:
    _link(locked, post, _quoted_by(locked, post, room), set())


def follow_rewrite(locked: LockedGame, post: Post, room: str, **_: Any) -> None:
    """A hidden post has no quotes, and the quotes of one are cut, so neither leaves a reply."""
    before = set(Reply.objects.filter(quoting=post).values_list("quoted", flat=True))
    _link(locked, post, _quoted_by(locked, post, room), before)


def _quoted_by(locked: LockedGame, post: Post, key: str) -> set[int]:
    if post.kind == Post.Kind.NOTICE or not (links := outer_links(post.html)):
        return set()
    here = re.escape(reverse("room", args=[locked.game.slug, key]))
    found = (re.fullmatch(rf"{here}([0-9]{{1,9}})/", link) for link in links)
    numbers = list(dict.fromkeys(int(match[1]) for match in found if match))[:MOST_ANSWERED]
    earlier = Post.objects.filter(room=post.room_id, number__in=numbers, number__lt=post.number)
    return set(earlier.values_list("pk", flat=True))


def _link(locked: LockedGame, post: Post, quoted: set[int], before: set[int]) -> None:
    if quoted == before:
        return
    Reply.objects.filter(quoting=post, quoted__in=before - quoted).delete()
    Reply.objects.bulk_create(Reply(quoted_id=pk, quoting=post) for pk in sorted(quoted - before))
    sum_up(locked, post.room_id, quoted ^ before)
