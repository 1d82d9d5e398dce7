"""When players may attack in the thread.

A window is a span of a day's play time, so whatever stops the day's clock stops it too. One timer
stands at the next moment when a window opens or closes, and `keep_time` then looks again.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from math import ceil
from typing import NamedTuple

from games.access import Viewer
from games.access.rights import may_cut_short
from games.core import notices, timers
from games.core.lock import Move, require_same_phase, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError, require_host
from games.core.steps import attempt, store_step
from games.models import Game
from games.play.activity.play_time import length, without
from games.play.activity.standings import today
from games.table import Table
from rules_engine import SetWindow, events
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import duration
from rules_engine.variants.thread_attacks import is_open

WINDOW_TIMER = "attack_window"
# The timer's subject, unless it is only due to look again.
OPENS, CLOSES = "opens", "closes"
EVERY_DAY = 0
MOST_WINDOWS = 50
_CUT = "CloseWindow"

_WAITS: dict[type[events.Event], str] = {
    events.WaitBegan: "WindowsWait",
    events.WaitEnded: "WindowsGoOn",
    events.Reopened: "WindowsGoOn",
}
# After one of these a day is open for play, which it may not have been before.
_GOES_ON = (events.PhaseBegan, events.Reopened, events.WaitEnded, events.ClockSet)


class Window(NamedTuple):
    day: int
    # In seconds of that day's play.
    opens: int
    closes: int

    @property
    def key(self) -> str:
        return "-".join(map(str, self))

    @property
    def words(self) -> str:
        day = "Every day" if self.day == EVERY_DAY else f"Day {self.day}"
        start = f"{duration(self.opens / 3600)} into it" if self.opens >= 60 else "from its start"
        return f"{day}, {start}, for {duration((self.closes - self.opens) / 3600)}"


def windows_of(game: Game) -> list[Window]:
    return [Window(*each) for each in game.attack_windows or ()]


def house_of(table: Table) -> HouseRules:
    return table.dealer.rules.options if table.game.in_signup else table.house


def is_open_now(table: Table) -> bool:
    return is_open(table.state)


def sets_windows(viewer: Viewer) -> bool:
    """Once the roles are dealt, a host who plays could time a window to suit their side."""
    game = viewer.game
    allowed = viewer.runs_clock if game.in_signup else game.running and may_cut_short(viewer)
    return allowed and bool(house_of(viewer.table).attack_chance)


def add(move: Move, day: int, after_hours: float, hours: float) -> None:
    with _planning(move) as locked:
        opens = round(after_hours * 3600)
        window = Window(day, opens, opens + round(hours * 3600))
        if locked.game.running and day != EVERY_DAY:
            _require_ahead(locked, window)
        elif day == EVERY_DAY and after_hours >= (usual := house_of(locked).day_hours):
            raise FieldError("after", f"A day lasts only {duration(usual)}.")
        _add(locked, window)


def _require_ahead(locked: LockedGame, window: Window) -> None:
    phase = locked.state.phase
    if any(past.kind == "day" and past.number >= window.day for past in locked.viewer.phases):
        if not (phase.has_votes and phase.number == window.day):
            raise FieldError("day", f"Day {window.day} is over.")
        if (played := _played(locked)) >= window.closes:
            so_far = duration(played / 3600)
            raise FieldError("after", f"That has passed: {phase.title} has run for {so_far}.")


def open_now(move: Move, hours: float) -> None:
    with _planning(move) as locked:
        if not (locked.game.running and locked.state.phase.has_votes) or locked.game.result_held:
            raise RefusedError("A window can open only while a day is being played.")
        now = int(_played(locked))
        _add(locked, Window(locked.state.phase.number, now, now + ceil(hours * 3600)))


def close_now(move: Move) -> str:
    """Those that make up the open window are over for today, and come back on other days."""
    with _planning(move) as locked:
        game, planned = locked.game, _todays(locked)
        played = _played(locked) if planned else 0
        span = next((span for span in _spans(planned) if span[0] <= played < span[1]), None)
        if span is None:
            raise RefusedError("No window is open.")
        cut = [each for each in planned if span[0] <= each.opens < span[1]]
        game.attack_windows = [w for w in windows_of(game) if w.day == EVERY_DAY or w not in cut]
        game.save(update_fields=["attack_windows"])
        text = "The host closes the window for attacks early."
        locked.log_host_act(_CUT, text, windows=[w.key for w in cut if w.day == EVERY_DAY])
        notices.announce(locked, "Attacks", text)
        locked.changed()
        keep_time(locked)
        return "The window is closed."


def remove(move: Move, key: str) -> str:
    with _planning(move) as locked:
        planned = windows_of(locked.game)
        window = next((each for each in planned if each.key == key), None)
        if window is None:
            raise RefusedError("That window has been removed already.")
        _save(locked, [each for each in planned if each != window], "removes", window)
        return "The window is removed."


@contextmanager
def _planning(move: Move) -> Iterator[LockedGame]:
    with writing(move) as locked:
        require_same_phase(locked, move)
        require_host(sets_windows(locked.viewer))
        yield locked


def _add(locked: LockedGame, window: Window) -> None:
    planned = windows_of(locked.game)
    if window in planned:
        raise RefusedError("There is such a window already.")
    if len(planned) >= MOST_WINDOWS:
        raise RefusedError(f"A game can have {MOST_WINDOWS} windows. Remove some that are over.")
    _save(locked, sorted([*planned, window]), "adds", window)


def _save(locked: LockedGame, planned: list[Window], verb: str, window: Window) -> None:
    locked.game.attack_windows = planned
    locked.game.save(update_fields=["attack_windows"])
    text = f"The host {verb} a window for attacks. {window.words}."
    locked.log_host_act("PlanWindows", text)
    locked.changed()
    if locked.game.running:
        notices.announce(locked, "Attacks", text)
        keep_time(locked)


def follow_step(locked: LockedGame, events: Sequence[events.Event], **_: object) -> None:
    if not (locked.state.house.attack_chance and locked.game.running):
        return
    for event in events:
        if kind := _WAITS.get(type(event)):
            locked.log({"type": kind})
    goes_on = any(isinstance(event, _GOES_ON) and event.audience.public for event in events)
    # The last window may have been removed while play waited.
    if goes_on and (locked.game.attack_windows or is_open(locked.state)):
        # Not within this step, whose other listeners have yet to hear of it.
        _look_again(locked, timedelta())


def keep_time(locked: LockedGame, subject: str = "") -> None:
    """Opens or closes attacks as the plan has it now, and sets the timer for the next change."""
    state = locked.state
    timers.cancel(locked, WINDOW_TIMER)
    if not state.phase.has_votes or state.wait or state.tied or state.dusk is not None:
        return
    if locked.game.paused_at:
        _look_again(locked, timedelta())
        return
    played, spans = _played(locked), _spans(_todays(locked))
    opens, closes = next((span for span in spans if span[1] > played), (None, 0))
    should_be_open = opens is not None and opens <= played
    if should_be_open != is_open(state):
        command = SetWindow(should_be_open)
        store_step(locked, command, attempt(locked, command))
    if should_be_open:
        _look_again(locked, timedelta(seconds=closes - played), CLOSES)
    elif opens is not None:
        _look_again(locked, timedelta(seconds=opens - played), OPENS)
    locked.changed()


def _look_again(locked: LockedGame, after: timedelta, change: str = "") -> None:
    timers.cancel(locked, WINDOW_TIMER)
    timers.start(locked, WINDOW_TIMER, after, change, ends_with_phase=True)


def _todays(locked: LockedGame) -> list[Window]:
    """Less those that the host has closed early."""
    if (day := today(locked, locked.now)) is None:
        return []
    cuts = locked.game.log.filter(phase__in=day.ids, command__type=_CUT)
    closed = {key for cut in cuts.values_list("command", flat=True) for key in cut["windows"]}
    days = (day.phase.number, EVERY_DAY)
    return [w for w in windows_of(locked.game) if w.day in days and w.key not in closed]


def _spans(planned: list[Window]) -> list[tuple[int, int]]:
    """A day's windows in order, with those that overlap or touch made one."""
    spans: list[tuple[int, int]] = []
    for opens, closes in sorted(w[1:] for w in planned):
        if spans and opens <= spans[-1][1]:
            spans[-1] = (spans[-1][0], max(closes, spans[-1][1]))
        else:
            spans.append((opens, closes))
    return spans


def _played(locked: LockedGame) -> float:
    """The seconds for which today has been open for play."""
    waits, since = [], None
    entries = locked.game.log.filter(command__type__in=_WAITS.values())
    for at, command in entries.values_list("at", "command"):
        if command["type"] == _WAITS[events.WaitBegan]:
            since = since or at
        elif since:
            waits.append((since, at))
            since = None
    waits += [(since, locked.now)] if since else []
    day = today(locked, locked.now)
    return length(without(day.played, waits)).total_seconds() if day else 0
