"""A host's plan for the phases to come: their lengths, and the time of day at which they end."""

from datetime import time

import rules_engine
from games.actions import notices
from games.actions.path import Move, writing
from games.actions.refusals import FieldError, RefusedError, require_host
from games.actions.write import Write
from games.models import Game, Schedule
from games.queries.night import EVERY_NIGHT
from games.queries.schedule import schedule_of, schedule_rules
from rules_engine import UnplayableError
from rules_engine.lengths import length_options, with_length, with_options
from rules_engine.text.words import duration


def fix_times(move: Move, day: time | None, night: time | None) -> None:
    """By the mover's own clock, from the next phase on. With no time, a phase goes by length."""
    with writing(move) as write:
        _require_clock(write)
        game = write.game
        before = schedule_rules(game)
        times = {"day_ends_at": day, "night_ends_at": night, "time_zone": move.user.zone.key}
        Schedule.objects.update_or_create(game=game, defaults=times)
        if (rules := schedule_rules(game)) == before:
            return
        words = " ".join(rules) or "Each phase runs for its length, with no fixed time of day."
        write.log_host_act("FixTimes", f"Changed the times of the deadlines. {words}")
        when = "" if game.in_signup else " This begins with the next phase."
        notices.announce(write, "New deadline times", words + when)


def set_length(move: Move, which: str, hours: float) -> None:
    """`which` is a phase that has not begun ("day 3"), or a kind of phase ("day")."""
    with writing(move) as write:
        _require_clock(write)
        if write.game.in_signup:
            _set_length_before_start(write, which, hours)
            return
        kind, _, number = which.partition(" ")
        if number and write.game.phases.filter(kind=kind, number=number, undone=False).exists():
            raise FieldError("phase_name", f"{which.capitalize()} has already begun.")
        try:
            write.state = with_length(write.state, which, hours)
        except UnplayableError as error:
            raise FieldError("length", f"With that, {error.faults[0]}.") from None
        write.game.state = rules_engine.save(write.state)
        write.game.save(update_fields=["state"])
        subject = which.capitalize() if number else f"From the next one on, a {kind}"
        notices.announce(write, "A new length", _log_length(write, subject, which, hours))


def _set_length_before_start(write: Write, which: str, hours: float) -> None:
    game, house = write.game, write.dealer.rules.options
    options = length_options(house, which, hours)
    try:
        with_options(house, options)
    except UnplayableError as error:
        raise FieldError("length", f"With that, {error.faults[0]}.") from None
    game.options |= options
    game.save(update_fields=["options"])
    words = _log_length(write, which.capitalize() if " " in which else f"A {which}", which, hours)
    if game.signups.filter(backup=False).exists():
        notices.announce(write, "A new length", words)
    write.changed()


def _log_length(write: Write, subject: str, which: str, hours: float) -> str:
    words = f"{subject} will last {duration(hours)}."
    write.log_host_act("SetLength", f"Changed a length. {words}", which=which, hours=hours)
    return words


def copy_schedule(old: Game, new: Game) -> None:
    if schedule := schedule_of(old):
        schedule.game = new
        schedule.hold = EVERY_NIGHT if schedule.hold == EVERY_NIGHT else ""
        schedule.save(force_insert=True)


def _require_clock(write: Write) -> None:
    require_host(write.viewer.runs_clock)
    if write.game.finished:
        raise RefusedError("The game is over.")
