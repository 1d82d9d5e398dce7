"""Reports, warnings and hidden posts, as far as a viewer may know of them."""

from collections import Counter

from django.urls import reverse

from games.access import THREAD, Viewer, room_rules
from games.access.rights import keeps_order
from games.core.host_tasks import HostTask
from games.models import Post, PostReport, Reprimand
from games.table import Table
from rules_engine.text.words import counted


def post_at(viewer: Viewer, key: str, number: int) -> Post | None:
    """A person's post. A secret one is as absent as a missing one."""
    if key not in viewer.rooms or number > 999_999_999:
        return None
    posts = Post.objects.filter(room__game=viewer.game, room__key=key, number=number)
    return posts.exclude(kind=Post.Kind.NOTICE).select_related("room").first()


def post_in_words(table: Table, post: Post) -> str:
    key = post.room.key
    where = "" if key == THREAD else f" in “{room_rules(table)[key].title}”"
    return f"post #{post.number} by {post.name}{where}"


def open_reports(viewer: Viewer) -> list[PostReport]:
    if not keeps_order(viewer):
        return []
    reports = PostReport.objects.filter(
        game=viewer.game, closed_at=None, post__room__key__in=viewer.rooms
    )
    return list(reports.select_related("post__room"))


def warning_counts(table: Table) -> Counter[int]:
    """By seat, for whoever holds it now."""
    holders = {player.seat: player.user_id for player in table.players}
    given = Reprimand.objects.filter(player__game=table.game).values_list("player__seat", "holder")
    return Counter(seat for seat, holder in given if holders[seat] == holder)


def host_tasks(viewer: Viewer) -> list[HostTask]:
    if not (waiting := open_reports(viewer)):
        return []
    url = reverse("host_repair", args=[viewer.game.slug])
    return [HostTask(f"You have {counted(len(waiting), 'report')} to read.", url, "Read")]
