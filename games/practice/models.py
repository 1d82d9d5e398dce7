import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

from games.models import Game


class OddsRun(models.Model):
    """One request for a setup's odds. Only its user can see it, since the setup may be secret."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        DONE = "done"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="odds_runs")
    source = models.TextField()
    # The key of the workshop's setup that it came from, if any.
    setup_key = models.CharField(max_length=24, blank=True)
    name = models.CharField(max_length=80)
    seats = models.PositiveSmallIntegerField()
    in_rounds = models.BooleanField(default=False)
    bots = models.CharField(max_length=20)
    # How many were asked for; none for exact odds.
    games = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, db_index=True)
    # The odds so far, as `save_odds` writes them.
    odds = models.JSONField(null=True)
    # Why it ended short of its games.
    cut_short = models.CharField(max_length=120, blank=True)
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-created_at"]

    def get_absolute_url(self) -> str:
        return reverse("odds_run", args=[self.pk])

    @property
    def done(self) -> bool:
        return self.status == self.Status.DONE

    @property
    def played(self) -> int:
        return (self.odds["games"] or 0) if self.odds else 0


class Practice(models.Model):
    """Who set bots to play in a game, and how far they have got."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="practices")
    created_at = models.DateTimeField()
    # The last `Game.turn` that the bots have opened.
    opened = models.CharField(max_length=40, blank=True)
    # The votes in which Move on has stopped for a person, as pairs of `Game.turn` and seat.
    warned = models.JSONField(default=list)
    to_the_end = models.BooleanField(default=False)
    # As for a run. It is not on the game, since whoever has a key can read a shared setup.
    setup_key = models.CharField(max_length=24, blank=True)
