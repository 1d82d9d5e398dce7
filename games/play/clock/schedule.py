"""A host's plan for the phases to come: their lengths, and the time of day at which they end."""

from datetime import time

from games.core import notices
from games.core.dawn import EVERY_NIGHT
from games.core.lock import Move, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError, require_host
from games.core.timekeeping import schedule_of
from games.models import Game, Schedule
from games.play.clock.coming_deadlines import schedule_rules
from games.saves import put_state
from rules_engine import UnplayableError
from rules_engine.lengths import length_options, with_length, with_options
from rules_engine.text.words import duration


def fix_times(move: Move, day: time | None, night: time | None) -> None:
    """By the mover's own clock, from the next phase on. With no time, a phase goes by length."""
    with writing(move) as locked:
        _require_clock(locked)
        game = locked.game
        before = schedule_rules(game)
        times = {"day_ends_at": day, "night_ends_at": night, "time_zone": move.user.zone.key}
        Schedule.objects.update_or_create(game=game, defaults=times)
        if (rules := schedule_rules(game)) == before:
            return
        words = " ".join(rules) or "Each phase runs for its length, with no fixed time of day."
        locked.log_host_act("FixTimes", f"Changed the times of the deadlines. {words}")
        when = "" if game.in_signup else " This begins with the next phase."
        notices.announce(locked, "New deadline times", words + when)


def set_length(move: Move, which: str, hours: float) -> None:
    """`which` is a phase that has not begun ("day 3"), or a kind of phase ("day")."""
    with writing(move) as locked:
        _require_clock(locked)
        if locked.game.in_signup:
            _set_length_before_start(locked, which, hours)
            return
        kind, _, number = which.partition(" ")
        if number and locked.game.phases.filter(kind=kind, number=number, undone=False).exists():
            raise FieldError("phase_name", f"{which.capitalize()} has already begun.")
        try:
            locked.state = with_length(locked.state, which, hours)
        except UnplayableError as error:
            raise FieldError("length", f"With that, {error.faults[0]}.") from None
        put_state(locked.game, locked.state)
        locked.game.save(update_fields=["state"])
        subject = which.capitalize() if number else f"From the next one on, a {kind}"
        notices.announce(locked, "A new length", _log_length(locked, subject, which, hours))


def _set_length_before_start(locked: LockedGame, which: str, hours: float) -> None:
    game, house = locked.game, locked.dealer.rules.options
    options = length_options(house, which, hours)
    try:
        with_options(house, options)
    except UnplayableError as error:
        raise FieldError("length", f"With that, {error.faults[0]}.") from None
    game.options |= options
    game.save(update_fields=["options"])
    words = _log_length(locked, which.capitalize() if " " in which else f"A {which}", which, hours)
    if game.signups.filter(backup=False).exists():
        notices.announce(locked, "A new length", words)
    locked.changed()


def _log_length(locked: LockedGame, subject: str, which: str, hours: float) -> str:
    words = f"{subject} will last {duration(hours)}."
    locked.log_host_act("SetLength", f"Changed a length. {words}", which=which, hours=hours)
    return words


def copy_schedule(old: Game, new: Game) -> None:
    if schedule := schedule_of(old):
        schedule.game = new
        schedule.hold = EVERY_NIGHT if schedule.hold == EVERY_NIGHT else ""
        schedule.save(force_insert=True)


def _require_clock(locked: LockedGame) -> None:
    require_host(locked.viewer.runs_clock)
    if locked.game.finished:
        raise RefusedError("The game is over.")
