"""For features that follow a game without being part of it. Sent under its lock, before commit."""

from django.dispatch import Signal

# write, events: the engine took a step, which has been stored.
stepped = Signal()

# write, post, room (its key), mentions (user ids): a person posted.
said = Signal()
