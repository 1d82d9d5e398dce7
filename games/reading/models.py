"""What rereading keeps beside the game. Row ids never leave the server."""

from django.db import models

from games.models import Game, Phase, Player, Post
from games.models.games import USER
from rules_engine.game.votings import VOTINGS


class FoldedPost(models.Model):
    """A post's words, folded in Python because no two databases fold alike."""

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="folded")
    text = models.TextField()


class Snapshot(models.Model):
    """The tally that a spectator saw, from one post of the thread until the next snapshot."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    phase = models.ForeignKey(Phase, models.CASCADE, related_name="+", db_index=False)
    # Counts from 1 in each phase, since a day may vote more than once.
    poll = models.PositiveSmallIntegerField()
    # What the rules call that vote, unless it is the day's only one.
    title = models.CharField(max_length=40, blank=True)
    post_number = models.PositiveIntegerField()
    # [target, voters, weight] for each, the largest first.
    wagons = models.JSONField()
    not_voting = models.JSONField()
    majority = models.PositiveSmallIntegerField()
    hammer = models.BooleanField()
    closed = models.BooleanField(default=False)
    hammered = models.BooleanField(default=False)
    # The seats whose death, while the vote was open, dropped the votes by and on them.
    died = models.JSONField(default=list)
    # [target, weight, post number] for each wagon at its largest so far, so that a chart need not
    # read the whole poll. Only that of a poll's latest snapshot is read.
    peaks = models.JSONField(default=list)

    class Meta:
        ordering = ["post_number", "pk"]
        indexes = [
            models.Index(fields=["game", "post_number"], name="snapshot_at_a_post"),
            # Lists the polls and their changes without reading the rows, which are wide.
            models.Index(fields=["phase", "poll", "post_number"], name="snapshots_of_a_poll"),
        ]

    @property
    def has_majority(self) -> bool:
        return all(self.title != vote.title for vote in VOTINGS.values() if vote.leaves)


class Bookmark(models.Model):
    """For its owner's eyes only."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    note = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "post"], name="one_bookmark_a_post")]


class Read(models.Model):
    """What one user makes of one seat. For its owner's eyes only."""

    class Lean(models.TextChoices):
        TOWN = "town", "Town"
        LEAN_TOWN = "lean-town", "Leaning town"
        NULL = "null", "Null"
        LEAN_MAFIA = "lean-mafia", "Leaning mafia"
        MAFIA = "mafia", "Mafia"

    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    lean = models.CharField(max_length=10, choices=Lean, blank=True)
    note = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "player"], name="one_read_a_seat")]
