"""Vote counts. The clock looks for new votes, so a vote itself pays nothing for them."""

from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from games.inbox.discord.models import Announcement, Webhook
from games.models import Game, Vote

QUIET = timedelta(minutes=30)


def queue_counts() -> None:
    """Safe to run anywhere, any number at once: a game to a transaction, skipping locked ones."""
    if not settings.DISCORD_HOSTS:
        return
    now = timezone.now()
    # Only a vote that is cast in the open has a row.
    votes = Vote.objects.filter(phase=OuterRef("game__phase")).order_by("-post_number")
    behind = (
        Webhook.objects.filter(game__status=Game.Status.RUNNING, game__paused_at=None)
        .filter(game__practice=False)
        .exclude(address="")
        .exclude(counted_at__range=(now - QUIET, now + QUIET))
        .annotate(latest=Subquery(votes.values("post_number")[:1]))
        .filter(latest__gt=F("counted_to"))
    )
    for pk, game_id, counted_to, latest in behind.values_list("pk", "game", "counted_to", "latest"):
        with transaction.atomic():
            unlocked = Game.objects.select_for_update(skip_locked=True).only("phase_id")
            game = unlocked.filter(pk=game_id).first()
            unchanged = Webhook.objects.filter(pk=pk, counted_to=counted_to)
            if game and game.phase_id and unchanged.update(counted_to=latest, counted_at=now):
                # One that has yet to leave will hold these votes too.
                Announcement.objects.get_or_create(
                    webhook_id=pk,
                    game=game,
                    phase_id=game.phase_id,
                    kind=Announcement.Kind.COUNT,
                    sent_at=None,
                    defaults={"created_at": now, "due_at": now},
                )
