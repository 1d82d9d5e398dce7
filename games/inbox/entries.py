"""A user's inbox. Access is asked when it is read, since a death or a replacement can end it."""

from django.db.models import Count, Q, QuerySet
from django.urls import reverse

from games.access import THREAD, Viewer
from games.inbox.models import Kind, Note, Told
from games.models import Game
from games.prepared import Prepared
from games.table import Table
from mafiasite.accounts.models import User


def readable(user: User, *, unread_only: bool = False) -> QuerySet[Note]:
    """Newest first. A note from a room that is now closed to them is not even counted."""
    notes = Note.objects.filter(user=user)
    if unread_only:
        notes = notes.filter(read=False)
    allowed = Q(room=THREAD)
    for game in Game.objects.filter(pk__in=notes.exclude(room=THREAD).values("game_id")):
        allowed |= Q(game=game, room__in=list(Viewer(Table(game), user).rooms))
    return notes.filter(allowed).order_by("-pk")


def count_unread(user: User, at_hand: Viewer | None = None) -> int:
    """Every page shows it. `at_hand` is the user at the page's game, which need not be reloaded."""
    counts = _unread_by_room(user.pk)
    viewers = {at_hand.game.pk: at_hand} if at_hand and at_hand.user == user else {}
    if others := {game_id for game_id, room, _ in counts if room != THREAD} - set(viewers):
        viewers |= {g.pk: Viewer(Table(g), user) for g in Game.objects.filter(pk__in=others)}
    return sum(
        count
        for game_id, room, count in counts
        if room == THREAD or (game_id in viewers and room in viewers[game_id].rooms)
    )


@Prepared
def _unread_by_room(user_id: int) -> QuerySet[Note, tuple[int, str, int]]:
    notes = Note.objects.filter(user=user_id, read=False)
    return notes.values_list("game_id", "room").annotate(count=Count("*"))


def path_of(told: Told) -> str:
    if told.game is None:
        asked = told.kind == Kind.STAFF
        return reverse("admin:games_hostingpermit_changelist" if asked else "ask_to_host")
    if told.kind == Kind.HOST:
        return reverse("host", args=[told.game.slug])
    if told.kind == Kind.STAFF:
        return reverse("admin:index")
    if told.kind == Kind.REVIEW:
        return reverse("review", args=[told.game.slug])
    if told.kind == Kind.SEAT:
        return reverse("place", args=[told.game.slug])
    if told.number is None:
        return told.game.get_absolute_url()
    return reverse("permalink", args=[told.game.slug, told.room, told.number])
