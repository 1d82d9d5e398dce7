"""Reports, warnings and hidden posts, as far as a viewer may know of them."""

from collections import Counter

from django.db.models import QuerySet
from django.urls import reverse

from games.access import THREAD, Viewer, room_rules
from games.access.rights import keeps_order
from games.access.rights import someone_keeps_order as someone_keeps_order
from games.markup import Parsed
from games.models import Post, PostReport, Reprimand
from games.queries.needs import Need
from games.queries.rooms import OpenRoom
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


def quotes_hidden_post(viewer: Viewer, parsed: Parsed) -> bool:
    cited = {(ref.room or THREAD, ref.number) for ref in parsed.quotes if ref.number}
    if not cited:
        return False
    posts = _hidden_posts(viewer).filter(number__in={number for _, number in cited})
    return not cited.isdisjoint(posts.values_list("room__key", "number"))


def hidden_posts(viewer: Viewer) -> list[Post]:
    return list(_hidden_posts(viewer).select_related("room").order_by("pk"))


def _hidden_posts(viewer: Viewer) -> QuerySet[Post]:
    rooms = {"room__game": viewer.game, "room__key__in": viewer.rooms, "room__revision__gt": 0}
    return Post.objects.filter(**rooms, hidden=True)


def rewritten_since(room: OpenRoom, revision: int | None) -> list[Post]:
    """The posts that an open page must draw again. It costs no query while there are none."""
    if room.row is None or revision is None or room.row.revision <= revision:
        return []
    return list(Post.objects.filter(room=room.row, revision__gt=revision).defer("source"))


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


def needs(viewer: Viewer) -> list[Need]:
    if not (waiting := open_reports(viewer)):
        return []
    url = reverse("host_repair", args=[viewer.game.slug])
    return [Need(f"You have {counted(len(waiting), 'report')} to read.", url, "Read")]
