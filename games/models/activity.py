"""Absences, prods and missed minimums. Each belongs to a seat's holder, not to the seat."""

from django.db import models
from django.utils import timezone

from games.models.games import USER, Player
from games.models.play import Phase


class Absence(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="absences")
    holder = models.ForeignKey(USER, models.CASCADE, related_name="+")
    starts_at = models.DateTimeField()
    # Brought forward if the player comes back early.
    ends_at = models.DateTimeField()

    class Meta:
        ordering = ["starts_at"]

    @property
    def begun(self) -> bool:
        return self.starts_at <= timezone.now()


class Prod(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="prods")
    holder = models.ForeignKey(USER, models.CASCADE, related_name="+")
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="+")
    automatic = models.BooleanField()
    sent_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]


class Shortfall(models.Model):
    """A day that a player ended short of the minimum, and what came of it."""

    class Outcome(models.TextChoices):
        WAITING = "waiting"
        EXCUSED = "excused"
        REPLACED = "replaced"

    player = models.ForeignKey(Player, models.CASCADE, related_name="shortfalls")
    holder = models.ForeignKey(USER, models.CASCADE, related_name="+")
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="+")
    posts = models.PositiveIntegerField()
    owed = models.PositiveIntegerField()
    outcome = models.CharField(max_length=10, choices=Outcome, default=Outcome.WAITING)

    class Meta:
        ordering = ["pk"]
