"""The one way into inboxes and the outbox."""

from collections.abc import Iterable
from typing import NamedTuple
from uuid import UUID

from django.conf import settings
from django.utils import timezone

from games.access import THREAD, readers, room_rules
from games.core import push
from games.core.locked_game import LockedGame
from games.inbox.leaving import News, may_leave
from games.inbox.models import Kind, Letter, Note
from mafiasite.accounts.models import User
from rules_engine.game.audience import PUBLIC
from rules_engine.rules.short_days import is_live


class _Person(NamedTuple):
    pk: int
    email: str
    inbox_off: list[str]
    mail_off: list[str]
    push_off: list[str]
    devices: list[UUID]


def tell(locked: LockedGame, user_ids: Iterable[int | None], news: News) -> None:
    """Under the game's lock. Whoever may not read the news's room is left out."""
    if locked.game.practice and sum(not player.bot for player in locked.players) < 2:
        return  # Whoever practises alone is looking at the game already.
    # Without reading the state, so that a game whose state is at fault can still say so.
    audience = PUBLIC if news.room == THREAD else room_rules(locked)[news.room].audience
    allowed = readers(locked, audience)
    wanted = {pk for pk in user_ids if pk is not None and (allowed is None or pk in allowed)}
    people = _people(wanted)
    common = {"game": locked.game, "kind": news.kind, "created_at": locked.now}

    text = news.secret or news.text
    notes = Note.objects.bulk_create(
        Note(user_id=each.pk, text=text, room=news.room, number=news.number, **common)
        for each in people
        if news.kind not in each.inbox_off
    )
    locked.news_for(note.user_id for note in notes)
    if not locked.game.practice and (out := may_leave(news, audience)):
        common |= {"phase_id": locked.game.phase_id, "due_at": locked.now}
        common |= {"text": out.text, "room": out.room, "number": out.number}
        ways = _ways(people, out.kind)
        if _outruns_mail(locked, out.kind):
            ways = [(user, device) for user, device in ways if device]
        Letter.objects.bulk_create(Letter(user_id=pk, device_id=to, **common) for pk, to in ways)


def tell_of_site(user_ids: Iterable[int], kind: Kind, text: str) -> None:
    """News that belongs to no game."""
    people, now = _people(set(user_ids)), timezone.now()
    common = {"kind": kind, "text": text, "room": THREAD, "created_at": now}
    in_inbox = [each.pk for each in people if kind not in each.inbox_off]
    Note.objects.bulk_create(Note(user_id=pk, **common) for pk in in_inbox)
    Letter.objects.bulk_create(
        Letter(user_id=pk, device_id=to, due_at=now, **common) for pk, to in _ways(people, kind)
    )
    push.send_after_commit(push.news(set(in_inbox)))


def _outruns_mail(locked: LockedGame, kind: Kind) -> bool:
    """A turbo would send a dozen mails in an hour, each of them stale before it is read."""
    of_play = kind in (Kind.PHASE, Kind.DEADLINE, Kind.VOTE, Kind.MENTION)
    return locked.game.turbo or (of_play and not locked.game.in_signup and is_live(locked.house))


def _people(user_ids: set[int]) -> list[_Person]:
    """In order of account, which a role cannot change. One query, since every vote makes it."""
    rows = User.objects.filter(pk__in=user_ids, is_active=True)
    choices = (f"preferences__{way}_off" for way in ("inbox", "mail", "push"))
    in_order = rows.order_by("pk", "devices__created_at")
    people: dict[int, _Person] = {}
    for pk, email, device, *off in in_order.values_list("pk", "email", "devices", *choices):
        inbox_off, mail_off, push_off = (kinds or [] for kinds in off)
        person = people.setdefault(pk, _Person(pk, email, inbox_off, mail_off, push_off, []))
        if device:
            person.devices.append(device)
    return list(people.values())


def _ways(people: list[_Person], kind: Kind) -> list[tuple[int, UUID | None]]:
    """Where these people want such news: by mail, which has no device, and on each device."""
    ways: list[tuple[int, UUID | None]] = []
    if settings.MAIL_ENABLED:
        ways += [(each.pk, None) for each in people if each.email and kind not in each.mail_off]
    if settings.PUSH_SERVICES:
        wanting = (each for each in people if kind not in each.push_off)
        ways += [(each.pk, device) for each in wanting for device in each.devices]
    return ways
