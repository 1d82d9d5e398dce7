"""Hidden posts, warnings and reports."""

import uuid

from django.db import models

from games.models.games import USER, Game, Player
from games.models.rooms import Post


class Original(models.Model):
    """What a post said before it, or a post that it quotes, was hidden.

    The words move here, so that nothing which reads posts can show them by mistake.
    """

    post = models.OneToOneField(Post, models.CASCADE, primary_key=True, related_name="original")
    source = models.TextField()
    html = models.TextField()


class Reprimand(models.Model):
    """A warning. It counts against the person, so a replacement starts with none."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="warnings")
    holder = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    public = models.BooleanField()
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]


class Report(models.Model):
    # Random, since a gap in a sequence would count reports from secret rooms.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    reporter = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    text = models.TextField()
    created_at = models.DateTimeField()
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        abstract = True
        ordering = ["created_at"]


class PostReport(Report):
    """For the game's host."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    # The reporter as the game knew them.
    name = models.CharField(max_length=160)


class HostReport(Report):
    """For the site's staff, who may be playing: it points to no post, seat or room."""

    def __str__(self) -> str:
        return f"Report on {'' if self.game.turbo else 'the host of '}{self.game}"
