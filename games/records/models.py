"""What finished, listed games come to, so that no page has to read a member's every game."""

from django.db import models

from games.models import Game, Player
from games.models.games import USER
from rules_engine.views import Label


class Result(models.Model):
    """A finished game that anyone may read. No other game has one."""

    # The `setup_key` of every turbo with no host, so that they move no setup's chances.
    TURBO = "turbo"

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="result")
    finished_at = models.DateTimeField()
    setup_name = models.TextField()
    # Its title and its setup's name, as a search compares them.
    words = models.TextField()
    # The same for every game of one setup.
    setup_key = models.CharField(max_length=64)
    # The id of the side that won, or `outcomes.THIRD_PARTY`. Empty if the game is not rated.
    winner = models.TextField(blank=True)
    winner_kind = models.CharField(max_length=10, blank=True)
    # For each side, how often it had won this setup until then, in per cent.
    chances = models.JSONField()

    class Meta:
        indexes = [
            # With all that a search compares, so that it reads only the rows that match.
            models.Index(
                fields=["-finished_at", "-game", "winner_kind", "words"], name="results_to_search"
            ),
            models.Index(fields=["setup_key", "winner"], name="results_by_setup"),
        ]


class Part(models.Model):
    """One member's part in such a game."""

    class Kind(models.TextChoices):
        PLAYED = "played"
        LEFT = "left"
        HOSTED = "hosted"

    class Outcome(models.TextChoices):
        WON = "won"
        LOST = "lost"
        DRAW = "draw"
        ABANDONED = "abandoned"

    result = models.ForeignKey(Result, models.CASCADE, related_name="parts")
    user = models.ForeignKey(USER, models.CASCADE, related_name="parts", db_index=False)
    kind = models.CharField(max_length=10, choices=Kind)
    finished_at = models.DateTimeField()
    # The phase in which they replaced in, or in which they left.
    changed_in = models.CharField(max_length=30, blank=True)

    # The rest is for those who played to the end.
    outcome = models.CharField(max_length=10, choices=Outcome, blank=True)
    role = models.TextField(blank=True)
    role_kind = models.CharField(max_length=10, blank=True)
    became = models.TextField(blank=True)
    survived = models.BooleanField(default=False)
    best = models.BooleanField(default=False)
    # "town" or "mafia" if it counts towards that rating, and then their side's chance.
    rated_as = models.CharField(max_length=10, blank=True)
    chance = models.PositiveSmallIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index(fields=["user", "kind", "-finished_at", "-result"], name="parts_by_member")
        ]

    @property
    def dealt(self) -> Label:
        return Label(self.role, self.role_kind)


class Record(models.Model):
    """The sum of a member's parts."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="record")
    # Their own choice. The ratings are still kept, in case they change their mind.
    hides_ratings = models.BooleanField(default=False)
    played = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    hosted = models.PositiveIntegerField(default=0)
    best = models.PositiveIntegerField(default=0)
    # Each is [role, its side's kind, played, won], the most played first.
    roles = models.JSONField(default=list)
    # Of rated games only.
    town_played = models.PositiveIntegerField(default=0)
    town_won = models.PositiveIntegerField(default=0)
    town_rating = models.PositiveSmallIntegerField(null=True)
    mafia_played = models.PositiveIntegerField(default=0)
    mafia_won = models.PositiveIntegerField(default=0)
    mafia_rating = models.PositiveSmallIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=[f"-{side}_rating", "user"], name=f"{side}_standings")
            for side in ("town", "mafia")
        ]


class Praise(models.Model):
    """Whom a seat names as its game's best player."""

    by = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    best = models.ForeignKey(Player, models.CASCADE, related_name="+")
