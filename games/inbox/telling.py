"""The one way into inboxes and the outbox."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.conf import settings

from games.access import THREAD, readers, room_rules
from games.core.locked_game import LockedGame
from games.inbox.models import Kind, Letter, Note, Preferences
from mafiasite.accounts.models import User
from rules_engine.game.audience import PUBLIC

LINE_LETTER = "You have a private message."


@dataclass(frozen=True, slots=True)
class News:
    kind: Kind
    text: str
    room: str = THREAD
    number: int | None = None
    # What the inbox says in place of the text, which is then only for mail.
    secret: str = ""


def tell(locked: LockedGame, user_ids: Iterable[int | None], news: News) -> None:
    """Under the game's lock. Whoever may not read the news's room is left out."""
    if locked.game.practice and sum(not player.bot for player in locked.players) < 2:
        return  # Whoever practises alone is looking at the game already.
    # Without reading the state, so that a game whose state is at fault can still say so.
    audience = PUBLIC if news.room == THREAD else room_rules(locked)[news.room].audience
    allowed = readers(locked, audience)
    wanted = {pk for pk in user_ids if pk is not None and (allowed is None or pk in allowed)}
    # In order of account, which a role cannot change.
    users = list(User.objects.filter(pk__in=wanted, is_active=True).order_by("pk"))
    chosen = Preferences.objects.in_bulk(wanted)
    people = [(user, chosen.get(user.pk) or Preferences()) for user in users]
    common = {"game": locked.game, "kind": news.kind, "created_at": locked.now}

    Note.objects.bulk_create(
        Note(user=user, text=news.secret or news.text, room=news.room, number=news.number, **common)
        for user, preferences in people
        if news.kind not in preferences.inbox_off
    )
    if news.kind == Kind.LINE:
        news = News(Kind.LINE, LINE_LETTER, room="")
    elif not audience.public:
        return  # Any mail at all would show that its reader is in a private chat.
    if settings.MAIL_ENABLED and not locked.game.practice:
        common |= {"phase_id": locked.game.phase_id, "due_at": locked.now}
        Letter.objects.bulk_create(
            Letter(user=user, text=news.text, room=news.room, number=news.number, **common)
            for user, preferences in people
            if user.email and news.kind not in preferences.mail_off
        )
