"""The record of a game in play. All of it is written from the engine's events."""

import uuid

from django.db import models

from games.models.games import USER, Game, Player


class Phase(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="phases")
    kind = models.CharField(max_length=10)
    number = models.PositiveSmallIntegerField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    # The state just before the step that ended it, from which the phase could be reopened.
    last_state = models.JSONField(null=True, editable=False)
    # The host took back the change that began it. Its posts stay, but nothing in it counts.
    undone = models.BooleanField(default=False)
    # The earlier row of the same phase, which this one carries on after an undo.
    reopens = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.kind.capitalize()} {self.number}"


class SavedRules(models.Model):
    """The rules that a game's saves name by their digest. Those of a secret setup are a secret."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64)
    rules = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "game"], name="rules_saved_once")]


class Deadline(models.Model):
    """One of the engine's running clocks. The row goes when the clock stops."""

    # Random, since a gap in a sequence would tell site staff that a secret clock had run.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="deadlines")
    clock = models.CharField(max_length=40)
    due_at = models.DateTimeField(db_index=True)
    # How much late votes have added to it.
    late_minutes = models.PositiveSmallIntegerField(default=0)
    # How much was added to bring it back to a fixed time of day. Negative if it had moved earlier.
    rounded_seconds = models.FloatField(default=0)
    # What the phase had left when a wait for a last shot took its deadline over.
    set_aside = models.DurationField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "clock"], name="one_row_a_clock")]

    def __str__(self) -> str:
        return f"Deadline of {self.game}"


class Vote(models.Model):
    """A vote as it was cast. Posts are never parsed again."""

    phase = models.ForeignKey(Phase, models.CASCADE, related_name="votes")
    player = models.ForeignKey(Player, models.CASCADE, related_name="votes")
    holder = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    # No target is a vote for no elimination, unless it is an unvote.
    target = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    unvote = models.BooleanField(default=False)
    # Entered or cancelled by the host, whose notice is then the post.
    by_host = models.BooleanField(default=False)
    post_number = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]


class Claim(models.Model):
    """A role claimed in the thread, in the claimant's words. The latest one stands."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    role = models.CharField(max_length=60)
    post_number = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]


class Nomination(models.Model):
    """A place on the day's poll. A vote for someone nominates them too."""

    phase = models.ForeignKey(Phase, models.CASCADE, related_name="nominations", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    post_number = models.PositiveIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["phase", "player"], name="nominated_once")]


class SubmittedAction(models.Model):
    """A night order as it was sent, whether or not a later one replaced it."""

    phase = models.ForeignKey(Phase, models.CASCADE, related_name="actions")
    player = models.ForeignKey(Player, models.CASCADE, related_name="actions")
    holder = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    ability = models.CharField(max_length=40)
    targets = models.JSONField()
    carrier = models.PositiveSmallIntegerField(null=True)
    sent_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]


class LogEntry(models.Model):
    """Append-only. It explains a game, but is never replayed to load one."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="log")
    phase = models.ForeignKey(Phase, models.CASCADE, null=True, related_name="+")
    at = models.DateTimeField()
    user = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    # What drove it: "web" or "celery".
    via = models.CharField(max_length=10)
    command = models.JSONField()
    events = models.JSONField(default=list)

    class Meta:
        ordering = ["pk"]


class Receipt(models.Model):
    """A form that has been carried out, so that sending it again does nothing."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=64)
    # Of what the form held. Empty if nothing else may be sent under this key.
    digest = models.CharField(max_length=64, blank=True, default="")
    post = models.ForeignKey("Post", models.SET_NULL, null=True, related_name="+")
    # Of a vote or an order: whose and which it is, and when its button was pressed.
    choice = models.CharField(max_length=80, blank=True, default="")
    pressed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_receipt_a_key")]


class Heartbeat(models.Model):
    """One row: when deadlines were last swept, and by which kind of process."""

    swept_at = models.DateTimeField()
    via = models.CharField(max_length=10)
    # The latest long outages and changes of the machine's clock, each as [from, to].
    jumps = models.JSONField(default=list)
