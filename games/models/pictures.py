"""Uploaded pictures. They live in the database, so every process and every backup has them."""

import uuid

from django.db import models

from games.models.games import USER, Game
from games.models.rooms import Post


class Picture(models.Model):
    """Never changed, only replaced. Who may see it is for `games.access.pictures` to say."""

    class Use(models.TextChoices):
        AVATAR = "avatar"
        POST = "post"
        OPENING = "opening"
        BANNER = "banner"
        ALIAS = "alias"
        ROLE = "role"

    # Random, since a gap in a sequence would count the pictures in secret rooms.
    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    use = models.CharField(max_length=10, choices=Use)
    owner = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="pictures")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="pictures")
    # The key of the room that it was uploaded for.
    room = models.CharField(max_length=60, blank=True)
    # The first post that showed it. Until there is one, only its owner sees it.
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")
    # A role's art has been shown in the thread.
    flipped = models.BooleanField(default=False)
    # Of its small copy, which is what a page shows.
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    animated = models.BooleanField()
    # The bytes that it takes of its owner's total.
    size = models.PositiveIntegerField()
    # Of the file as it was sent, so that sending it again stores nothing.
    digest = models.CharField(max_length=64)
    created_at = models.DateTimeField()


class PictureFile(models.Model):
    """The bytes, as WebP. They are apart so that no other query loads them."""

    picture = models.OneToOneField(Picture, models.CASCADE, primary_key=True, related_name="file")
    # Always still.
    small = models.BinaryField()
    # Empty if the small copy is all there is.
    full = models.BinaryField()
