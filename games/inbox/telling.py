"""The one way into inboxes and the outbox."""

from collections.abc import Iterable

from django.conf import settings

from games.access import THREAD, readers, room_rules
from games.core.locked_game import LockedGame
from games.inbox.leaving import News, may_leave
from games.inbox.models import Device, Kind, Letter, Note, Preferences
from mafiasite.accounts.models import User
from rules_engine.game.audience import PUBLIC
from rules_engine.rules.pace import is_live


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

    notes = Note.objects.bulk_create(
        Note(user=user, text=news.secret or news.text, room=news.room, number=news.number, **common)
        for user, preferences in people
        if news.kind not in preferences.inbox_off
    )
    locked.news_for(note.user_id for note in notes)
    if not locked.game.practice and (out := may_leave(news, audience)):
        common |= {"phase_id": locked.game.phase_id, "due_at": locked.now}
        common |= {"text": out.text, "room": out.room, "number": out.number}
        ways = _ways(people, out.kind)
        if _outruns_mail(locked, out.kind):
            ways = [(user, device) for user, device in ways if device]
        Letter.objects.bulk_create(Letter(user=user, device=to, **common) for user, to in ways)


def _outruns_mail(locked: LockedGame, kind: Kind) -> bool:
    """A turbo would send a dozen mails in an hour, each of them stale before it is read."""
    of_play = kind in (Kind.PHASE, Kind.DEADLINE, Kind.VOTE, Kind.MENTION)
    return locked.game.turbo or (of_play and not locked.game.in_signup and is_live(locked.house))


def _ways(people: list[tuple[User, Preferences]], kind: Kind) -> list[tuple[User, Device | None]]:
    """Where these people want such news: by mail, which has no device, and on each device."""
    ways: list[tuple[User, Device | None]] = []
    if settings.MAIL_ENABLED:
        ways += [(u, None) for u, chosen in people if u.email and kind not in chosen.mail_off]
    if settings.PUSH_SERVICES:
        wanting = {user.pk: user for user, chosen in people if kind not in chosen.push_off}
        devices = Device.objects.filter(user__in=wanting).order_by("user", "created_at")
        ways += [(wanting[device.user_id], device) for device in devices]
    return ways
