"""Sends the announcements that are due, and tells a dead webhook's owners."""

import logging
from datetime import timedelta

from django.conf import settings
from django.db import Error, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.access import Viewer
from games.access.rights import sets_webhook
from games.core.locked_game import LockedGame
from games.inbox.discord import messages, sending
from games.inbox.discord.models import Announcement, Webhook
from games.inbox.leaving import News
from games.inbox.models import Kind
from games.inbox.telling import tell
from games.models import Game
from games.snapshot import snapshot
from mafiasite import outbox
from mafiasite.accounts.models import User
from mafiasite.outbox import Outcome

logger = logging.getLogger(__name__)

# After this, it is no longer news.
LIFE = timedelta(hours=12)
GAMES_IS_DEAD = "This game's Discord webhook no longer works. Set a new one under Settings."
SITES_IS_DEAD = "The site's Discord webhook no longer works, so news of this game was not posted."


def due() -> QuerySet[Announcement]:
    """Only the first of each webhook, so that none overtakes another."""
    if not settings.DISCORD_HOSTS:
        return Announcement.objects.none()
    earlier = Announcement.objects.filter(
        webhook=OuterRef("webhook"), sent_at=None, pk__lt=OuterRef("pk")
    )
    rested = Announcement.objects.filter(webhook__resting_until__lte=timezone.now())
    return outbox.due(rested.filter(~Exists(earlier)))


def deliver() -> None:
    """Safe to run anywhere, any number at once. A silent Discord costs a round one timeout."""
    for _ in range(outbox.ROUND):
        if (pk := due().values_list("pk", flat=True).first()) is None:
            return
        claimed = outbox.claim(Announcement.objects.filter(pk=pk, due_at__lte=timezone.now()))
        try:
            if _send(claimed) is Outcome.SERVER_DOWN:
                return
        except Error:
            raise
        except Exception:
            # Tried again, it would fail again, and hold up all that comes after it.
            logger.exception("An announcement could not be written, and is dropped")
            claimed.delete()


def forget_old() -> None:
    old = Announcement.objects.filter(created_at__lt=timezone.now() - LIFE)
    # Asked first, because on SQLite even an empty delete queues for the write lock.
    if old.exists():
        if unsent := old.filter(sent_at=None).count():
            logger.warning("Gave up on %s announcements to Discord.", unsent)
        old.delete()


def _send(claimed: QuerySet[Announcement]) -> Outcome | None:
    with snapshot():
        row = claimed.select_related("webhook", "game", "phase").first()
        content = row and messages.compose(row)
    if row is None:
        return None
    if not content:
        return outbox.settle(claimed, Outcome.REFUSED)
    answer = sending.send(row.webhook, content)
    if answer.fault:
        _bury_and_tell(row, answer.fault)
    if answer.rate_limited:
        claimed.update(claimed_until=None)  # Its webhook rests for as long as Discord asked.
        return answer.outcome
    return outbox.settle(claimed, answer.outcome)


@transaction.atomic
def bury(webhook: Webhook, fault: str) -> bool:
    """Discord penalises those who go on trying. False if it has been given a new address."""
    same = Webhook.objects.filter(pk=webhook.pk, address=webhook.address)
    if not same.update(address="", fault=fault):
        return False
    webhook.announcements.all().delete()
    return True


@transaction.atomic
def _bury_and_tell(row: Announcement, fault: str) -> None:
    game = Game.objects.select_for_update().filter(pk=row.game_id).first()
    if game is None or not bury(row.webhook, fault):
        return
    locked = LockedGame(game)
    if row.webhook.game_id:
        hosts = [host.user_id for host in locked.hosts if sets_webhook(Viewer(locked, host.user))]
        tell(locked, hosts, News(Kind.HOST, GAMES_IS_DEAD))
    else:
        staff = User.objects.filter(is_staff=True).values_list("pk", flat=True)
        tell(locked, staff, News(Kind.STAFF, SITES_IS_DEAD))
    locked.send_pushes()
