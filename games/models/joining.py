"""Ways into a game: as a guest of an unlisted one, as an applicant, or as a host."""

from django.db import models
from django.utils import timezone

from games.models.games import USER, Game


class Guest(models.Model):
    """Someone who has followed an unlisted game's invitation link."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="guests", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="a_guest_once")]


class Application(models.Model):
    """A sign-up that waits for the host's approval. It takes no seat meanwhile."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="applications", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    backup = models.BooleanField(default=False)
    answers = models.JSONField(default=list)
    luck = models.CharField(max_length=100, blank=True)
    declined = models.BooleanField(default=False)
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["created_at", "pk"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_application")]

    @property
    def nameless(self) -> bool:
        """A host who knew an anonymous game's backups would know who takes an open seat."""
        return self.backup and self.game.masked

    @property
    def handle(self) -> str:
        """What the host's form calls it. No name has a bracket."""
        return f"[{self.pk}]" if self.nameless else self.user.username


class HostOffer(models.Model):
    """An invitation to co-host a game or to take it over. It gives no right until accepted."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="host_offers", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    runs_clock = models.BooleanField()
    sees_secrets = models.BooleanField()
    handover = models.BooleanField(default=False)
    # After a handover, the old host stays on as a co-host.
    old_host_stays = models.BooleanField(default=False)
    # The member of the site's staff who made it, if the host did not.
    staff_name = models.CharField(max_length=150, blank=True)
    # Theirs cannot be accepted before this, so that a host has time to stop it.
    opens_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_host_offer")]

    @property
    def waiting(self) -> bool:
        return self.opens_at is not None and timezone.now() < self.opens_at
