"""What a host prepares for the end of a night: a hold, its story, and death scenes."""

from typing import NamedTuple

from games import markup
from games.core.dawn import EVERY_NIGHT, reach_deadline, require_held
from games.core.lock import Move, require_same_phase, writing
from games.core.locked_game import LockedGame
from games.core.refusals import FieldError, RefusedError
from games.models import Scene, Schedule
from games.play.clock.night_preview import next_dawn
from rules_engine.text.words import duration


class _Text(NamedTuple):
    source: str
    html: str


def plan_hold(move: Move, which: str, hours: float) -> None:
    """`which` is `EVERY_NIGHT`, the next night to end ("night 2"), or empty for none."""
    with writing(move) as locked:
        _require_moderator(locked)
        if which not in ("", EVERY_NIGHT, str(next_dawn(locked))):
            raise FieldError("hold", f"Too late: {which.capitalize()} is over.")
        plan = {"hold": which, "hold_hours": hours}
        Schedule.objects.update_or_create(game=locked.game, defaults=plan)
        nights = "every night or round" if which == EVERY_NIGHT else which.capitalize()
        words = f"Chose to hold the end of {nights}, for {duration(hours)} at most."
        locked.log_host_act("PlanHold", words if which else "Chose to hold no dawn.")


def write_story(move: Move, night: str, text: str, *, bring_dawn: bool = False) -> None:
    """The story opens the notice that ends `night`. With `bring_dawn`, a held one ends now."""
    story = _parsed(text, "story")
    with writing(move) as locked:
        _require_moderator(locked)
        if night != str(next_dawn(locked)):
            raise RefusedError(
                f"Too late: {night.capitalize()} is over. You can post this as a notice instead."
            )
        if _keep(locked, Scene.Kind.DAWN, night, story):
            done = "Wrote" if text else "Removed"
            locked.log_host_act("Story", f"{done} the story of {night.capitalize()}.")
        if bring_dawn:
            if locked.game.in_signup or night != str(locked.state.phase):
                raise RefusedError(f"{night.capitalize()} has not begun.")
            end_hold(locked, move)


def write_scenes(move: Move, seat: int, night: str, vote: str) -> None:
    """For a death at night, whatever its cause, and for an elimination. Empty text removes one."""
    typed = {Scene.Kind.NIGHT: night, Scene.Kind.VOTE: vote}
    scenes = {kind: _parsed(text, kind) for kind, text in typed.items()}
    with writing(move) as locked:
        _require_moderator(locked)
        if not 0 <= seat < len(locked.players):
            raise RefusedError("There is no such player in this game.")
        if not locked.players[seat].alive:
            raise RefusedError(f"Too late: {locked.names[seat]} is dead.")
        changed = [_keep(locked, kind, str(seat), text) for kind, text in scenes.items()]
        if any(changed):
            locked.log_host_act("Scenes", f"Wrote the death scenes of {locked.names[seat]}.")


def end_hold(locked: LockedGame, move: Move) -> None:
    require_same_phase(locked, move)
    require_held(locked.game)
    locked.log_host_act("BringDawn", f"Let {locked.game.phase} end.")
    # The deadline itself passed earlier, and was not this host's doing.
    locked.user = None
    reach_deadline(locked)


def _parsed(text: str, field: str) -> _Text:
    """Call it before taking the game's lock, which dense markup would hold."""
    source = text.replace("\0", "").replace("\r\n", "\n").strip()
    try:
        return _Text(source, markup.parse(source, commands=False).html if source else "")
    except markup.MarkupError as error:
        raise FieldError(field, str(error)) from None


def _keep(locked: LockedGame, kind: str, subject: str, text: _Text) -> bool:
    """Returns whether anything changed. Nobody is told, since even that would be a hint."""
    source, html = text
    rows = locked.game.scenes.filter(kind=kind, subject=subject)
    if source == (rows.values_list("source", flat=True).first() or ""):
        return False
    rows.delete()
    if source:
        locked.game.scenes.create(kind=kind, subject=subject, source=source, html=html)
    return True


def _require_moderator(locked: LockedGame) -> None:
    if not locked.viewer.moderates:
        raise RefusedError("Only a host who sees the roles can do that.")
    if locked.game.finished:
        raise RefusedError("Too late: the game is over.")
