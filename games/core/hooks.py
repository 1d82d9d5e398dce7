"""For the subjects and features that follow a game. Sent under its lock, before commit."""

from django.dispatch import Signal

# locked: a move has been carried out, whatever it was.
moved = Signal()

# locked, events, command: the engine took a step, which has been stored.
stepped = Signal()

# locked, post, room (its key), mentions (user ids): a person posted.
said = Signal()

# locked, text, and optionally moderators_only: something waits on the dashboard. The text is mailed
# too, so it holds no secret. With moderators_only, `secret` can take its place in the inbox.
needs_host = Signal()

# locked, player, post, text: the game has put word on a seat's line that its holder must not miss.
# With by_role, a role may be the cause, so the word stays on the site.
needs_player = Signal()

# locked, player, leaver, newcomer (user ids, or None): a seat lost its holder, or gained one.
reseated = Signal()

# locked, users (ids), text: these people should hear something about a seat or a spectator.
seat_news = Signal()

# locked, users (ids), kind (of the inbox), text: news that is no secret from anyone who hears it.
news = Signal()

# users (ids), kind, text: the same, of no game and under no lock.
site_news = Signal()

# locked: the deal has been thrown in, and its phase and private rooms deleted. A new one follows.
redealt = Signal()

# locked, post, room (its key): a post was hidden or shown again, or a quote in it was.
rewritten = Signal()

# locked: the orders have closed, and dawn is held for the host.
dawn_held = Signal()

# locked: a listed game has opened its sign-ups to everyone. Sent at most once a game, for only so
# many of a host's games a day, and never for a turbo, a practice game or a rematch that is full.
signups_opened = Signal()

# locked, post, lines, due_at: the game has told the thread of a turn in play, under a heading.
announced = Signal()

# locked: the players have been reminded of the phase's deadline.
deadline_near = Signal()

# locked: no backup is left for a seat, so anyone may take it.
seat_advertised = Signal()

# locked: a phase or a vote has begun or closed. The answer is pushed to the pages of onlookers.
turned = Signal()

# locked: someone has just taken the last free seat of a game in sign-up.
filled = Signal()
