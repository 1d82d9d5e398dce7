"""What each reader has read. Outside the game's lock, since it decides nothing in the game."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from games.models import Post, ReadMark, Room
from games.play.thread.seen import Seen
from mafiasite.accounts.models import User


def mark_read(user: User, room: Room, posts: Seen, resets: int | None = None) -> None:
    """A page's report gives the `resets` that it knew, and counts only if they still hold."""
    with _changing(user, room) as mark:
        if resets in (None, mark.resets):
            _put(mark, Seen.stored(mark.number, mark.ahead) | posts.up_to(room.last_number))


def mark_unread(user: User, room: Room, number: int) -> None:
    """That post and all after it."""
    with _changing(user, room) as mark:
        mark.furthest = max(mark.furthest, mark.number)
        mark.resets += 1
        _put(mark, Seen.stored(mark.number, mark.ahead).up_to(number - 1))


def pass_own_post(user: User, post: Post) -> None:
    """Their own post is no news to them, unless it follows others that are."""
    marks = ReadMark.objects.filter(room=post.room, user=user)
    marks.filter(number=post.number - 1).update(number=post.number)


def pass_own_mailing(user: User, posts: Sequence[Post]) -> None:
    """As `pass_own_post`, for a host's word to many lines, which they may never have opened."""
    fresh = [ReadMark(room=post.room, user=user, number=0) for post in posts if post.number == 1]
    ReadMark.objects.bulk_create(fresh, ignore_conflicts=True)
    for post in posts:
        pass_own_post(user, post)


@contextmanager
def _changing(user: User, room: Room) -> Iterator[ReadMark]:
    """Under the row's lock, since two tabs can report at once."""
    with transaction.atomic():
        marks = ReadMark.objects.select_for_update()
        mark, _ = marks.get_or_create(room=room, user=user, defaults={"number": 0})
        yield mark
        mark.save()


def _put(mark: ReadMark, seen: Seen) -> None:
    mark.number = seen.first_unread() - 1
    mark.ahead = str(Seen(tuple(run for run in seen.runs if run[0] > 1)))
    mark.furthest = max([mark.furthest, *(last for _, last in seen.runs)])
