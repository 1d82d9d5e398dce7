"""The host's Seats page, and the page where anyone else sees to their own place."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.urls import reverse

from games.access import Viewer
from games.access.rights import has_moderator, manages_seats
from games.core.host_tasks import HostTask
from games.models import Offer, Player, Signup, Spectator
from games.play.seats.holders import Spell, spells
from games.play.seats.open_seats import (
    OFFER_TIMER,
    backup_queue,
    has_held_a_seat,
    named_spectators,
    open_seats,
    why_shut_out,
)
from games.play.seats.questions import unanswered
from rules_engine.text.words import counted

_WHY_OPEN = {
    "asked": "Asked to be replaced, and plays on meanwhile",
    "inactive": "Taken out for inactivity",
    "account": "Their account was closed",
    "spoiled": "Had seen secrets",
    "host": "Taken out by a host",
}


@dataclass(frozen=True, slots=True)
class SeatEntry:
    player: Player
    in_play: bool
    # Empty unless it is open.
    why_open: str
    earlier: list[Spell]


@dataclass(frozen=True, slots=True)
class Backup:
    # Of their sign-up, or in an anonymous game of their offer.
    number: int
    name: str
    offered: bool
    expires_at: datetime | None
    answers: Sequence[Sequence[str]] = ()


def seats_context(viewer: Viewer) -> dict[str, Any]:
    table, game = viewer.table, viewer.game
    held, wanted = spells(table), open_seats(table)
    entries = [
        SeatEntry(
            player,
            viewer.in_play(player),
            _WHY_OPEN[player.open_reason] if player in wanted else "",
            [spell for spell in held.get(player.seat, ()) if spell.until],
        )
        for player in table.players
    ]
    gallery = list(named_spectators(table)) if viewer.moderates else []
    queue = backup_queue(table)
    return {
        "moderates": viewer.moderates,
        "runs_clock": viewer.runs_clock,
        "entries": entries,
        "open_entries": [entry for entry in entries if entry.why_open],
        "queue": _offered(viewer) if game.masked else _queue(viewer, queue),
        "standing_by": len(queue),
        "applicants": list(game.applications.filter(declined=False).select_related("user")),
        "asking": [row for row in gallery if row.standing == Spectator.Standing.ASKING],
        "gallery": [row for row in gallery if row.standing != Spectator.Standing.ASKING],
    }


def _queue(viewer: Viewer, queue: list[Signup]) -> list[Backup]:
    offers = _offers(viewer)
    return [
        Backup(row.pk, str(row.user), row.user_id in offers, offers.get(row.user_id), row.answers)
        for row in queue
    ]


def _offered(viewer: Viewer) -> list[Backup]:
    """In place of an anonymous game's queue, since whoever leaves it next holds the open seat."""
    due = _offers(viewer)
    offers = Offer.objects.filter(player__game=viewer.game).order_by("pk")
    return [Backup(offer.pk, "A backup", True, due.get(offer.user_id)) for offer in offers]


def _offers(viewer: Viewer) -> dict[int, datetime | None]:
    """When each user's offer runs out; None in a pause."""
    game = viewer.game
    due = dict(game.timers.filter(kind=OFFER_TIMER).values_list("subject", "due_at"))
    users = Offer.objects.filter(player__game=game).values_list("user_id", flat=True)
    return {user_id: None if game.paused_at else due.get(str(user_id)) for user_id in users}


def place_context(viewer: Viewer) -> dict[str, Any]:
    table, game, user = viewer.table, viewer.game, viewer.user
    context: dict[str, Any] = {
        "advertised": sum(player.advertised for player in table.players),
        "has_moderator": has_moderator(table),
        "sees_secrets": viewer.sees_secrets,
    }
    if viewer.player:
        # A host who looks through an alias's eyes must not learn that it is a hydra.
        shared = bool(viewer.own_hydra_chat) and len(viewer.player.user_ids) > 1
        return context | {"in_play": viewer.in_play(viewer.player), "shared": shared}
    if user is None:
        return context | {"standing": "uninformed" if viewer.spectates else ""}
    queue, offers = [signup.user_id for signup in backup_queue(table)], _offers(viewer)
    standing = game.spectators.filter(user=user).values_list("standing", flat=True).first()
    return context | {
        "spoiled": why_shut_out(table, user) is not None,
        "place_in_queue": queue.index(user.pk) + 1 if user.pk in queue else None,
        "application": game.applications.filter(user=user).first(),
        "has_questions": bool(unanswered(viewer)),
        "offered": user.pk in offers,
        "expires_at": offers.get(user.pk),
        "standing": standing,
        "invited": game.hydras and game.members.filter(user=user, standing="invited").exists(),
        "had_an_alias": game.masked and has_held_a_seat(game, user),
    }


def host_tasks(viewer: Viewer) -> list[HostTask]:
    if viewer.game.in_signup:
        return _asking(viewer, reverse("host", args=[viewer.game.slug]) + "#spectators")
    if not manages_seats(viewer):
        return []
    game, table = viewer.game, viewer.table
    url, found = reverse("host_seats", args=[game.slug]), []
    for player in open_seats(table):
        how = "no backup is left" if player.advertised else "a backup has been asked"
        text = f"{player.name}'s seat needs a player: {how}."
        found.append(HostTask(text, url, "Seats", urgent=player.advertised))
    # An account deleted before seats could open left its seat like this.
    empty = [p for p in table.players if p.alive and not (p.user_id or p.open_since)]
    found += [HostTask(f"{p.name}'s seat has no player.", url, "Seats", urgent=True) for p in empty]
    if game.needs_approval and (count := game.applications.filter(declined=False).count()):
        found.append(HostTask(f"{counted(count, 'request')} to be a backup.", url, "Answer"))
    return found + _asking(viewer, url)


def _asking(viewer: Viewer, url: str) -> list[HostTask]:
    asking = named_spectators(viewer.table).filter(standing=Spectator.Standing.ASKING)
    if viewer.moderates and (count := asking.count()):
        return [HostTask(f"{counted(count, 'request')} to see the secrets.", url, "Answer")]
    return []
