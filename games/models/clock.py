"""What a game's clock needs beyond the engine's deadlines."""

import uuid

from django.db import models

from games.models.games import Game, Player


class Timer(models.Model):
    """Something that the site does to a game at a set time. See `games.core.timers`."""

    # Random, since a gap in a sequence would count secret timers.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="timers", db_index=False)
    kind = models.CharField(max_length=40)
    # Which one of its kind, such as a seat's number.
    subject = models.CharField(max_length=60, blank=True)
    due_at = models.DateTimeField(db_index=True)
    ends_with_phase = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "kind", "subject"], name="one_row_a_timer")
        ]


class Schedule(models.Model):
    """A host's plan for the clock. A game without one goes by lengths alone, and holds no dawn."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    # By the clocks of `time_zone`. A round ends when a day would.
    day_ends_at = models.TimeField(null=True)
    night_ends_at = models.TimeField(null=True)
    time_zone = models.CharField(max_length=64, default="UTC")

    # Which dawns are held: those of "every" night, of one such as "night 2", or none.
    hold = models.CharField(max_length=20, blank=True)
    hold_hours = models.FloatField(default=2)


class AdvanceOrder(models.Model):
    """What a seat wants done with one ability on one night. Secret, like any order."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    # As the engine names it: "night 2".
    night = models.CharField(max_length=20)
    ability = models.CharField(max_length=40)
    plan = models.JSONField()
    saved_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "night", "ability"], name="one_plan_a_night")
        ]


class Scene(models.Model):
    """A host's words for a death or a dawn that has not come. Secret until it does."""

    class Kind(models.TextChoices):
        NIGHT = "night", "Death at night"
        VOTE = "vote", "Elimination"
        DAWN = "dawn", "Dawn"

    game = models.ForeignKey(Game, models.CASCADE, related_name="scenes", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    # The seat's number for a death, and the night as the engine names it for a dawn.
    subject = models.CharField(max_length=20)
    source = models.TextField()
    html = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "kind", "subject"], name="one_scene_each")
        ]
