"""A table game has no deadlines and no readers but its host, so it shares no rows with others."""

import uuid

from django.conf import settings
from django.db import models
from django.urls import reverse

LONGEST_LABEL = 200


class Roster(models.Model):
    """The names that a host last typed. They outlive the games, which can be deleted."""

    host = models.OneToOneField(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+"
    )
    names = models.JSONField(default=list)
    ruleset = models.CharField(max_length=40)


class TableGame(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    host = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="+")
    names = models.JSONField()
    ruleset = models.CharField(max_length=40)
    # How many of each role, but for the plain one that takes the seats left over.
    counts = models.JSONField(default=dict)
    # Only the house rules that differ from the ruleset's.
    options = models.JSONField(default=dict)
    call_order = models.JSONField(default=list)
    # The engine's save, which is the truth. Empty until the roles are dealt.
    state = models.JSONField(default=dict)
    place = models.JSONField(default=dict)
    # Forms carry this. It never goes back, not even on undo, so an old form never fits again.
    step = models.PositiveIntegerField(default=0)
    # For the list of games, which should not have to load every state.
    progress = models.CharField(max_length=200, default="Not dealt yet")
    played_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-played_at"]

    def get_absolute_url(self) -> str:
        return reverse("table_game", args=[self.id])


class Step(models.Model):
    """Never changed once written: an undo is one more step, which names the one it takes back."""

    game = models.ForeignKey(TableGame, on_delete=models.CASCADE, related_name="steps")
    number = models.PositiveIntegerField()
    label = models.CharField(max_length=LONGEST_LABEL)
    state_before = models.JSONField()
    place_before = models.JSONField()
    events = models.JSONField(default=list)
    undoes = models.OneToOneField(
        "self", null=True, on_delete=models.CASCADE, related_name="undone_by"
    )

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_table_step")]


def standing_steps(game: TableGame) -> models.QuerySet[Step]:
    """The game as it went: without the undos, or what they took back."""
    steps = game.steps.filter(undoes=None, undone_by=None)
    return steps.defer("state_before", "place_before")
