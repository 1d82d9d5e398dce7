"""Threads and chats. Row ids never leave the server: their gaps would count secret posts."""

from datetime import datetime
from uuid import UUID

from django.db import models

from games.models.games import USER, Game, Player
from games.models.play import Phase


class Room(models.Model):
    """Made by its first post. Who may read it is for `games.access` to say."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rooms", db_index=False)
    key = models.CharField(max_length=60)
    last_number = models.PositiveIntegerField(default=0)
    # The last post by a person, not by the game.
    last_said = models.PositiveIntegerField(default=0)
    # How often posts here have been hidden, shown again or edited, so that open pages can catch up.
    revision = models.PositiveIntegerField(default=0)
    # The same for the reactions and replies under its posts.
    responded = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_room_a_key")]


class Post(models.Model):
    """Only a host's own can be edited. Its HTML is made by the same parse that read its vote."""

    class Kind(models.TextChoices):
        PLAYER = "player"
        HOST = "host"
        NOTICE = "notice"

    room = models.ForeignKey(Room, models.CASCADE, related_name="posts", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    author = models.ForeignKey(USER, models.SET_NULL, null=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="posts")
    # The player's seat again, so that a page of posts needs no join to link their authors.
    seat = models.PositiveSmallIntegerField(null=True)
    phase = models.ForeignKey(Phase, models.CASCADE, null=True, related_name="posts")
    # The author's name at the time, or a notice's heading.
    name = models.CharField(max_length=160)
    # How a notice looks: "day", "night", "end" or plain.
    tone = models.CharField(max_length=10, blank=True)
    source = models.TextField()
    html = models.TextField()
    # The vote, claim or nomination that it made, in words.
    counted = models.TextField(blank=True)
    # Neither kind counts towards the post minimum.
    vote_only = models.BooleanField(default=False)
    filler = models.BooleanField(default=False)
    # While the host hides it, `source` and `html` hold only the trace.
    hidden = models.BooleanField(default=False)
    edited_at = models.DateTimeField(null=True)
    # What the game's index calls it, if a host has marked it.
    index_title = models.CharField(max_length=80, blank=True, default="", db_default="")
    # The room's revision when that last changed this post.
    revision = models.PositiveIntegerField(default=0)
    # Its reactions as [kind, names] and its replies as [number, name], or None if it has neither.
    responses = models.JSONField(null=True)
    # The room's `responded` when they last changed.
    responded = models.PositiveIntegerField(default=0, db_default=0)
    created_at = models.DateTimeField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="one_post_a_number")]
        indexes = [
            models.Index(
                fields=["room", "seat", "number"], condition=models.Q(hidden=False), name="iso"
            ),
            models.Index(
                fields=["room", "number"], condition=~models.Q(index_title=""), name="marked"
            ),
        ]

    # Its author's face. The rows from which a page of posts is drawn have these names too.

    @property
    def avatar(self) -> UUID | None:
        return self.author.avatar if self.author else None

    @property
    def pronouns(self) -> str | None:
        return self.author.pronouns if self.author else None

    @property
    def face_at(self) -> datetime | None:
        return self.author.face_at if self.author else None


class ReadMark(models.Model):
    """What has been on one reader's screen, less what they have marked unread."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="marks", db_index=False)
    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    # Every post up to this one is read.
    number = models.PositiveIntegerField()
    # The runs of posts read beyond it, as `games.play.thread.seen` writes them.
    ahead = models.TextField(blank=True, default="", db_default="")
    # How far they have ever got, unless `number` is further. Marking unread leaves it.
    furthest = models.PositiveIntegerField(default=0, db_default=0)
    # How often they have marked a post unread. A report from before the last time is void.
    resets = models.PositiveIntegerField(default=0, db_default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["room", "user"], name="one_mark_a_reader")]
