"""The log of host acts: a moderator's during the game, and everyone's once it is over."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q

from games.access import Viewer
from games.access.rights import may_read_log
from games.models import Holder, LogEntry
from rules_engine.text.words import duration

# Acts whose rows carry no words of their own.
_PLAIN = {
    "Start": "Started the game.",
    "Change": "Changed the game's settings or rules.",
    "Pause": "Paused the game.",
    "Resume": "Resumed the game.",
    "Halt": "Paused the game, because a phase could not be resolved.",
    "CallDraw": "Called a draw.",
}


@dataclass(frozen=True, slots=True)
class HostAct:
    at: datetime
    # Empty before the game.
    phase: str
    # None for what the site did by itself.
    by: str | None
    kind: str
    words: str


def host_acts(viewer: Viewer) -> list[HostAct] | None:
    """Oldest first. None for anyone who may not read them yet."""
    if not may_read_log(viewer):
        return None
    # A deadline that runs out by itself has no user.
    plain = Q(command__type__in=[*_PLAIN, "MoveDeadline"])
    plain |= Q(command__type="Expire", user__isnull=False)
    found = viewer.game.log.filter(plain | Q(command__has_key="host_act"))
    entries = list(found.select_related("user").defer("events"))
    phases: dict[int | None, str] = {p.pk: str(p) for p in viewer.game.phases.defer("last_state")}
    seated = _seated_since(viewer)
    return [
        HostAct(
            entry.at,
            phases.get(entry.phase_id, ""),
            _doer(entry, seated),
            entry.command["type"],
            _words(entry.command),
        )
        for entry in entries
    ]


def _seated_since(viewer: Viewer) -> dict[int | None, datetime | None]:
    """When each user took their seat, but for the hosts."""
    game = viewer.game
    since = {player.user_id: game.started_at for player in viewer.table.players}
    since.update(Holder.objects.filter(player__game=game).values_list("user", "since"))
    for member in game.members.exclude(standing="invited") if game.hydras else ():
        since[member.user_id] = member.since if member.came_in else game.started_at
    hosts = {host.user_id for host in viewer.table.hosts}
    return {user_id: moment for user_id, moment in since.items() if user_id not in hosts}


def _doer(entry: LogEntry, seated: dict[int | None, datetime | None]) -> str | None:
    """By account, as the thread names them, and never by seat, which may be an alias.

    What a player's move set off, such as an extension for a late vote, is the site's doing.
    """
    since = seated.get(entry.user_id)
    set_off = "host_act" in entry.command and since is not None and since <= entry.at
    by_site = entry.user is None or set_off or entry.command.get("by_site")
    return None if by_site else str(entry.user)


def _words(command: dict[str, Any]) -> str:
    if "host_act" in command:
        return str(command["host_act"])
    if command["type"] == "Expire":
        return "Brought the deadline forward to that moment."
    if command["type"] == "MoveDeadline":
        hours = command["seconds"] / 3600
        return f"Moved the deadline {duration(abs(hours))} {'later' if hours > 0 else 'earlier'}."
    return _PLAIN[command["type"]]
