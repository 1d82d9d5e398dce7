"""What the proof of a fair deal is made from. All but the hashes is secret until the end."""

from django.db import models

from games.models.games import Game


class Seal(models.Model):
    """Made when sign-ups open. A game without one has no proof."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    # The game's secret is `root` hashed `depth` times. The root is never shown, since the secrets
    # of the game's rematches lie between the two.
    root = models.CharField(max_length=64, editable=False)
    depth = models.PositiveSmallIntegerField()
    # The rest is fixed at the start. Each entrant is [user id, name, luck], in sign-up order.
    entrants = models.JSONField(default=list, editable=False)
    setup_text = models.TextField(blank=True, editable=False)


class Redeal(models.Model):
    """A deal that the host threw in."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="redeals")
    at = models.DateTimeField()
    reason = models.CharField(max_length=200)
    # Role names in seat order, and every draw that was made from the deal's seed.
    roles = models.JSONField(editable=False)
    draws = models.JSONField(editable=False)

    class Meta:
        ordering = ["pk"]
