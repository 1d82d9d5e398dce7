"""Who is told when a dusk is held, a ruling lapses, an ending is due or a card changes."""

from collections.abc import Sequence
from typing import Any

from django.urls import reverse

from games.access import Viewer
from games.core import hooks, notices
from games.core.dawn import tell_host_of_hold
from games.core.host_tasks import HostTask
from games.core.locked_game import LockedGame
from games.play.rulings.state_of_play import LAPSED, waiting_rulings, would_end
from rules_engine import Answer, Tell, events
from rules_engine.game.events import Event
from rules_engine.text.words import counted

_NEEDED = "The game needs a ruling from you."
_ON_THE_CARD = (
    events.SideChanged,
    events.PowerGained,
    events.PowerLost,
    events.ShotsChanged,
    events.Weighed,
    events.Marked,
)


def follow_step(
    locked: LockedGame, events: Sequence[Event], command: object = None, **_: Any
) -> None:
    _tell_hosts(locked, events)
    if locked.game.running:
        _tell_players(locked, events, from_host=isinstance(command, Tell | Answer))


def _tell_hosts(locked: LockedGame, happened: Sequence[Event]) -> None:
    for event in happened:
        if isinstance(event, events.DuskHeld):
            tell_host_of_hold(locked, event.hours)
        elif isinstance(event, events.RulingLapsed):
            words = locked.narrator.tell(event)
            locked.log_host_act(LAPSED, words, by_site=True)
            if locked.game.running:
                _in_confidence(locked, words)
        elif isinstance(event, events.EndingDue):
            verdict = locked.narrator.verdict(event.ending)
            _in_confidence(locked, f"The game would have ended now: {verdict}.")


def _in_confidence(locked: LockedGame, words: str) -> None:
    hooks.needs_host.send(None, locked=locked, text=_NEEDED, secret=words, moderators_only=True)


def _tell_players(locked: LockedGame, happened: Sequence[Event], *, from_host: bool) -> None:
    """In the same words whether a role or the host did it. A new phase is news for all alike."""
    if any(isinstance(event, events.PhaseBegan | events.Reopened) for event in happened):
        return
    # A result that the host sends openly comes with a note of its own.
    news = _ON_THE_CARD if from_host else (*_ON_THE_CARD, events.Learned)
    changed = {e.seat for e in happened if isinstance(e, news) and not e.audience.public}
    for seat in sorted(changed):
        if locked.players[seat] != locked.viewer.player:
            notices.point_to_line(locked, seat, "Something has changed for you.", by_role=True)


def host_tasks(viewer: Viewer) -> list[HostTask]:
    if not (viewer.moderates and viewer.game.running):
        return []
    url, found = reverse("host_rulings", args=[viewer.game.slug]), []
    if viewer.game.result_held:
        text = f"{viewer.game.phase} has closed, and the players are waiting for its result."
        found.append(HostTask(text, url, "Review it", urgent=True))
    if stuck := sum(bool(each.fault) for each in waiting_rulings(viewer.table)):
        text = f"{counted(stuck, 'ruling')} cannot be carried out as things stand."
        found.append(HostTask(text, url, "Look"))
    if verdict := would_end(viewer.table):
        found.append(HostTask(f"The game would have ended: {verdict}.", url, "Decide"))
    return found
