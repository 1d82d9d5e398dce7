import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse

from games.models import Game
from rules_engine.rules.setup import Setup


def new_key() -> str:
    return secrets.token_hex(12)


class SavedSetup(models.Model):
    """A user's setup, playable or not. The site admin has no page for these."""

    class Sharing(models.TextChoices):
        PRIVATE = "private", "Only me"
        LINK = "link", "Anyone with the link"
        PUBLIC = "public", "Everyone"

    key = models.CharField(max_length=24, unique=True, default=new_key)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="setups")
    sharing = models.CharField(max_length=10, choices=Sharing, default=Sharing.PRIVATE)
    # JSON, kept as text because PostgreSQL would reorder its keys.
    source = models.TextField()
    version = models.PositiveIntegerField(default=1)
    updated_at = models.DateTimeField()
    # The keys of the last forms that made or added to it, by which one that comes again is known.
    receipts = models.JSONField(default=list)

    # Worked out from `source` at each save, so that no page has to check every deal.
    name = models.CharField(max_length=80)
    ruleset = models.CharField(max_length=40)
    secret = models.BooleanField(default=False)
    # None while it has faults.
    seats = models.PositiveSmallIntegerField(null=True)
    faults = models.JSONField(default=list)
    warnings = models.JSONField(default=list)
    # The `checking.EDITION` that found those.
    checked_by = models.PositiveSmallIntegerField(default=0)

    # The game in sign-up that it was taken from, and a mark of that game's rules then.
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    game_mark = models.CharField(max_length=16, blank=True)

    class Meta:
        ordering = ["-updated_at"]
        indexes = [models.Index(fields=["sharing", "-updated_at"])]

    def get_absolute_url(self) -> str:
        return reverse("workshop_saved", args=[self.key])

    @property
    def setup(self) -> Setup:
        return Setup.model_validate_json(self.source)
