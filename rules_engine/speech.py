"""Who may post in the public thread, and how."""

import re
import unicodedata

from rules_engine.game import events
from rules_engine.game.audience import only
from rules_engine.game.state import State
from rules_engine.game.step import Step
from rules_engine.moments import variants

_KEYCAP = re.compile("[0-9#*]\ufe0f?\u20e3")
# Emoji that Unicode files under punctuation or arrows, and the marks that join or tint others.
_ALSO_EMOJI = re.compile(
    "[\\s\u200d\ufe0e\ufe0f\u203c\u2049\u2139\u2194\u25fb-\u25fe\u2934\u2935\u3030\u303d"
    "\U0001f300-\U0001faff\U000e0020-\U000e007f]"
)
_LETTER_LIKE = re.compile("LETTER|BRAILLE")


def why_silent(state: State, seat: int) -> str | None:
    """Why this seat cannot post in the public thread now; None if it can."""
    if state.ending or has_last_post(state, seat):
        return None
    if state.seats[seat].sat_out:
        return "You are sitting out, so you cannot post until the game is over."
    if not (state.seats[seat].alive or _speaks_when_dead(state, seat)):
        return "The dead cannot post until the game is over."
    if state.phase.kind == "night":
        return "The thread is locked at night."
    return None


def _speaks_when_dead(state: State, seat: int) -> bool:
    stump = state.role(seat).treestump and not state.seats[seat].disqualified
    allowed = any(variant.dead_may_post(state, seat) for variant in variants(state.house))
    return stump or allowed or state.is_ghost(seat)


def has_last_post(state: State, seat: int) -> bool:
    held = state.seats[seat]
    if not state.house.last_post or state.ending or held.alive or _speaks_when_dead(state, seat):
        return False
    return not (held.said_goodbye or held.disqualified) and state.phases_begun <= held.died_in + 1


def emoji_only(state: State, seat: int) -> bool:
    return (seat, "strangled") in state.marks and state.seats[seat].alive


def post_note(state: State, seat: int) -> str:
    """What to say beside the post box."""
    if has_last_post(state, seat):
        return "This is your last post. Once it is sent, you cannot post again until the end."
    if emoji_only(state, seat):
        return "You were strangled: today you can post only emoji. You can still vote."
    return ""


def refuse_post(state: State, seat: int, text: str) -> str | None:
    """Why this text cannot be posted. Take its vote commands out first: they are always allowed."""
    if reason := why_silent(state, seat):
        return reason
    return post_note(state, seat) if emoji_only(state, seat) and not is_emoji(text) else None


def is_emoji(text: str) -> bool:
    # Flags are pairs of letter symbols, which pass; circled letters and Braille are writing.
    return all(
        unicodedata.category(char) == "So"
        and (char >= "\U0001f1e6" or not _LETTER_LIKE.search(unicodedata.name(char, "")))
        for char in _ALSO_EMOJI.sub("", _KEYCAP.sub("", text))
    )


def spoke(step: Step, seat: int) -> None:
    if has_last_post(step.state, seat):
        step.change(seat, said_goodbye=True)
        step.emit(events.Heard(only(seat), seat))
    for variant in variants(step.state.house):
        variant.on_post(step, seat)


def may_still_act(state: State, seat: int) -> bool:
    """Whether a seat must be kept from spoilers, and from those who have seen them."""
    held, house = state.seats[seat], state.house
    if state.ending or held.sat_out:
        return False
    if held.alive or _speaks_when_dead(state, seat) or has_last_post(state, seat):
        return True
    if state.wait and seat in state.wait.dead:
        return True
    if house.tie == "last_dead" and died_with_the_last(state, seat):
        return True
    return any(variant.dead_may_yet_act(state, seat) for variant in variants(house))


def died_with_the_last(state: State, seat: int) -> bool:
    """These are held together, since freeing all but one would show the order of deaths."""
    return state.seats[seat].died_in == state.seats[state.deaths[-1]].died_in
