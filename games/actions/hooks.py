"""For features that follow a game without being part of it. Sent under its lock, before commit."""

from django.dispatch import Signal

# write, events: the engine took a step, which has been stored.
stepped = Signal()

# write, post, room (its key), mentions (user ids): a person posted.
said = Signal()

# write, text, and optionally moderators_only: something waits on the dashboard. The text is mailed
# too, so it holds no secret.
needs_host = Signal()

# write, player, post, text: the game has put word on a seat's line that its holder must not miss.
needs_player = Signal()

# write, player, leaver, newcomer (user ids, or None): a seat lost its holder, or gained one.
reseated = Signal()

# write, users (ids), text: these people should hear something about a seat or a spectator.
seat_news = Signal()

# write, users (ids), kind (of the inbox), text: news that is no secret from anyone who hears it.
news = Signal()

# write: the deal has been thrown in, and its phase and private rooms deleted. A new one follows.
redealt = Signal()

# write, post, room (its key): a post was hidden or shown again, or a quote in it was.
rewritten = Signal()
