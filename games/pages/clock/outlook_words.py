"""Resulting deadlines in plain words, for the questions and messages of the host's panel."""

from datetime import datetime, timedelta

from django.utils.html import strip_tags

from games.access import Viewer
from games.core.fixed_times import LATE
from games.play.clock.outlook import Ending, Outlook
from games.templatetags.game_tags import when


def if_extended(viewer: Viewer, hours: float) -> str:
    if not _clock_is_open(viewer):
        return ""
    return " ".join(map(_would_end, Outlook(viewer.table).if_extended(hours))).strip()


def extension_leaps(viewer: Viewer, hours: float) -> bool:
    """Whether the next phase would end later by more than the host is adding."""
    if not _clock_is_open(viewer):
        return False
    outlook = Outlook(viewer.table)
    (_, before), (_, after) = outlook.if_extended(), outlook.if_extended(hours)
    return bool(before and after and after.at - before.at > timedelta(hours=hours) + LATE)


def if_ended(viewer: Viewer) -> str:
    return _would_end(Outlook(viewer.table).if_ended()) if _clock_is_open(viewer) else ""


def if_held(viewer: Viewer, hours: float) -> str:
    hold = None if viewer.game.result_held else Outlook(viewer.table).if_held(hours)
    if hold is None:
        return ""
    return f"After the whole wait, {hold.at_once.phase.title} ends {_words(hold.at_the_limit)}."


def _clock_is_open(viewer: Viewer) -> bool:
    return viewer.runs_clock and viewer.game.running and not viewer.game.result_held


def _would_end(ending: Ending | None) -> str:
    return f"{ending.phase.title} would end {_words(ending.at)}." if ending else ""


def _words(moment: datetime) -> str:
    return strip_tags(when(moment))
