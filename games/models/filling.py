"""Who may host, how many games take sign-ups at once, and who has reviewed a secret setup."""

import uuid

from django.core.validators import MinValueValidator
from django.db import models
from django.utils import timezone

from games.models.games import USER, Game


class HostingRules(models.Model):
    """The site has one row at most. Without it, anyone may host any number of games."""

    approved_only = models.BooleanField(
        "only approved members may host",
        default=False,
        help_text="Others can ask, and you answer under Hosting permits. Staff may always host.",
    )
    most_in_signup = models.PositiveSmallIntegerField(
        "most games in sign-up",
        null=True,
        blank=True,
        validators=[MinValueValidator(1)],
        help_text="Further games wait in a public queue. Leave it empty for no limit."
        " Unlisted games, turbos and practice games do not count.",
    )

    class Meta:
        verbose_name = verbose_name_plural = "hosting rules"

    def __str__(self) -> str:
        return "Hosting rules"

    @classmethod
    def in_force(cls) -> "HostingRules":
        return cls.objects.first() or cls()


class HostingPermit(models.Model):
    """A member's request to host, and the staff's answer."""

    class Standing(models.TextChoices):
        ASKED = "asked"
        APPROVED = "approved"
        DECLINED = "declined"

    user = models.OneToOneField(USER, models.CASCADE, related_name="+", verbose_name="member")
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.ASKED)
    request = models.TextField("what they wrote", blank=True)
    answer = models.CharField(max_length=300, blank=True, help_text="The member sees this.")
    changed_at = models.DateTimeField("last changed", default=timezone.now)

    def __str__(self) -> str:
        return str(self.user)


class Opening(models.Model):
    """A game's sign-ups were announced. It outlives a cancelled game, to count against its host."""

    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="+")
    host = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField()


class Reviewer(models.Model):
    """Someone who is invited to read a game's secret setup."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="reviewers", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    accepted = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_reviewer_row")]


class ReviewComment(models.Model):
    """For the reviewers and the hosts who see the secrets, even once the game is over."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="review_comments", db_index=False)
    number = models.PositiveIntegerField()
    author = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    source = models.TextField()
    html = models.TextField()
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_comment_each")]


class SeenSetup(models.Model):
    """A host has shown a reviewer a setup. It outlives the game, as their knowledge does."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="+", db_index=False)
    host = models.ForeignKey(USER, models.CASCADE, related_name="+")
    # See `games.play.start.reviewed`.
    mark = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "host", "mark"], name="seen_once")]
