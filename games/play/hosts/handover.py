"""Whether a game's host is about, and the staff's request to replace one who is not."""

from datetime import datetime, timedelta

from django.db.models import OuterRef, Q, Subquery
from django.db.models.functions import Greatest
from django.urls import reverse

from games.access import SIGNUP, THREAD, Viewer
from games.core.host_tasks import HostTask
from games.models import Post, ReadMark
from games.table import Table

# How long a host must have been gone before staff can ask for another.
ABSENCE = timedelta(days=3)
# How long the hosts then have to stop it.
NOTICE = timedelta(days=2)


def host_is_about(table: Table, now: datetime) -> bool:
    """They have lately logged in, read the thread, posted or acted as host.

    A ban changes nothing, or staff could make any host absent at will.
    """
    game, since = table.game, now - ABSENCE
    host = game.owner
    if host is None:
        return False
    if max(game.created_at, host.last_login or game.created_at) > since:
        return True
    public = Post.objects.filter(room__game=game, room__key__in=[SIGNUP, THREAD])
    marks = ReadMark.objects.filter(room=OuterRef("room"), user=host)
    read = marks.values_list(Greatest("number", "furthest"))
    if public.filter(Q(author=host) | Q(number__lte=Subquery(read)), created_at__gt=since).exists():
        return True
    # What a host who plays does in private would show whether they act at night.
    if table.player_of(host.pk):
        return False
    said = Post.objects.filter(room__game=game, author=host, created_at__gt=since)
    return said.exists() or game.log.filter(user=host, at__gt=since).exists()


def host_tasks(viewer: Viewer) -> list[HostTask]:
    game = viewer.game
    if game.finished:
        return []
    url = reverse("host_hosts", args=[game.slug])
    return [
        HostTask(
            f"The site's staff have asked {offer.user} to take over.", url, "Look", urgent=True
        )
        for offer in game.host_offers.exclude(staff_name="").select_related("user")
    ]
