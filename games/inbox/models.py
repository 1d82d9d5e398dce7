"""Row ids never leave the server: their gaps would count mentions in secret rooms."""

import uuid

from django.db import models
from django.utils import timezone

from games.models import Deadline, Game, Phase
from games.models.games import USER
from mafiasite.outbox import Outgoing


class Kind(models.TextChoices):
    START = "start", "A game starts"
    PHASE = "phase", "A phase changes, or a game ends"
    DEADLINE = "deadline", "A deadline nears"
    MENTION = "mention", "Someone mentions me"
    VOTE = "vote", "Someone votes for me"
    LINE = "line", "Someone writes to me in private"
    HOST = "host", "A game that I host needs me"
    SEAT = "seat", "I am offered a seat, or my place in a game changes"
    REVIEW = "review", "A setup's review has news for me"
    SIGNUPS = "signups", "A new game opens its sign-ups"
    STAFF = "staff", "The site needs its staff"


class Preferences(models.Model):
    """Lists what is off, so that a user with no row, or a new kind, starts with everything on."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="preferences")
    inbox_off = models.JSONField(default=list)
    mail_off = models.JSONField(default=list)
    push_off = models.JSONField(default=list)
    # News of new games alone goes only to those who have asked for it.
    follows_signups = models.BooleanField(default=False, db_default=False)
    calendar_key = models.CharField(max_length=64, blank=True, db_index=True)


class Device(models.Model):
    """A browser that gets its user's pushes."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    user = models.ForeignKey(USER, models.CASCADE, related_name="devices")
    # The login that turned it on.
    session_key = models.CharField(max_length=40, db_index=True)
    # Its subscription: where a push is posted, and the keys for which it is encrypted.
    endpoint = models.TextField(unique=True)
    p256dh = models.CharField(max_length=88)
    auth = models.CharField(max_length=24)
    name = models.CharField(max_length=60)
    created_at = models.DateTimeField(default=timezone.now)


class PushKey(models.Model):
    """The one pair of keys by which push services know this site."""

    private = models.TextField()
    public = models.TextField()
    for_browsers = models.TextField()


class Told(models.Model):
    """One thing that one user is told."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="+")
    # With none, it is about leave to host: a request to the staff, or their answer.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=10, choices=Kind)
    # Plain text, and never the words of a post.
    text = models.TextField()
    # The room that it is about, and the post there if there is one.
    room = models.CharField(max_length=60)
    number = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(db_index=True)

    class Meta:
        abstract = True

    @property
    def title(self) -> str:
        return self.game.title if self.game else "Hosting"


class Note(Told):
    """An entry in the inbox."""

    read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["user"], condition=models.Q(read=False), name="unread")]


class Letter(Told, Outgoing):
    """An entry in the outbox. Those that share a user, a device, a game and a kind leave as one."""

    # With one it is a push, and without it is a mail.
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="+")
    phase = models.ForeignKey(Phase, models.SET_NULL, null=True, related_name="+")

    class Meta:
        indexes = [models.Index(fields=["due_at"], condition=models.Q(sent_at=None), name="unsent")]


class Reminder(models.Model):
    """How far ahead of a public deadline its reminder comes, and whether it has."""

    deadline = models.OneToOneField(Deadline, models.CASCADE, primary_key=True, related_name="+")
    lead = models.DurationField()
    given = models.BooleanField(default=False)
