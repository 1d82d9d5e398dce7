"""What a host's post said before they edited it."""

from django.db import models

from games.models.games import USER, Game
from games.models.rooms import Post


class Version(models.Model):
    """Kept whole. Read it through `games.play.conduct.editing`, which leaves out what is hidden."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="versions")
    # None for the opening post, which is the game's `description`.
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="versions")
    source = models.TextField()
    html = models.TextField()
    replaced_by = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    replaced_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
