"""What may leave the site. Every channel but the inbox asks `may_leave`, and gets nothing else."""

from dataclasses import dataclass

from games.access import THREAD
from games.inbox.models import Kind
from rules_engine.game.audience import Audience

PRIVATE_MESSAGE = "You have a private message."


@dataclass(frozen=True, slots=True)
class News:
    kind: Kind
    text: str
    room: str = THREAD
    number: int | None = None
    # What the inbox says in place of the text, which is then only for the other channels.
    secret: str = ""
    # Whether a role can decide who is told, or when.
    by_role: bool = False


def may_leave(news: News, audience: Audience) -> News | None:
    """As much of the news as anyone may see, if any. `audience` is that of its room.

    A mail server, a push service and whoever glances at a phone all see who is told, and when.
    So where that alone would tell, it is not enough to leave out the words.
    """
    if news.by_role:
        return None
    if news.kind == Kind.LINE:
        return News(Kind.LINE, PRIVATE_MESSAGE, room="")  # Every player can get one.
    if not audience.public:
        return None  # It would show that its reader is in a private chat.
    return News(news.kind, news.text, news.room, news.number)
