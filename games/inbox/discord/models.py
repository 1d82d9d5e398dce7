from django.db import models
from django.utils import timezone

from games.models import Game, Phase
from mafiasite.outbox import Outgoing


class Webhook(models.Model):
    # With none, it is the site's.
    game = models.OneToOneField(Game, models.CASCADE, null=True, related_name="+")
    # A secret: whoever has it can post in the channel. No page shows it. Empty once it is dead.
    address = models.TextField()
    # Why it is dead, in our own words.
    fault = models.TextField(blank=True)
    # Discord's rate limit.
    resting_until = models.DateTimeField(default=timezone.now)
    # The thread's post that held the latest vote of its last vote count, and when that was queued.
    counted_to = models.PositiveIntegerField(default=0)
    counted_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "A game's webhook" if self.game_id else "The site's webhook"


class Announcement(Outgoing):
    """An entry in the outbox. A webhook's leave one at a time, in order."""

    class Kind(models.TextChoices):
        NOTICE = "notice"
        ENDED = "ended"
        # These have no text: it is written as they go, so that it is true on arrival.
        COUNT = "count"
        DEADLINE = "deadline"
        SIGNUPS = "signups"
        SEAT = "seat"

    # With a constraint, removing a webhook could fail the move that is queuing for it.
    webhook = models.ForeignKey(Webhook, models.CASCADE, "announcements", db_constraint=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    phase = models.ForeignKey(Phase, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    # In Discord's Markdown, without the game's title or link.
    text = models.TextField(blank=True)
    # The thread's post that it links to.
    number = models.PositiveIntegerField(null=True)

    def __str__(self) -> str:
        return "An announcement"
