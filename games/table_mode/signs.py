"""What the host signals to a woken player."""

from typing import Literal

import rules_engine as engine
from games.table_mode.bookmark import Sign
from games.table_mode.tabletop import Tabletop
from rules_engine.abilities.love import Love
from rules_engine.text.cards import result_text

Gesture = tuple[str, Literal["", "gang", "town"]]

_YES: Gesture = ("Nod", "gang")
_NO: Gesture = ("Shake your head", "town")
_GESTURES: dict[object, Gesture] = {
    "mafia": ("Thumb down", "gang"),
    "not_mafia": ("Thumb up", "town"),
    "maniac": ("Thumb sideways", "gang"),
    "dead": ("Finger across the throat", ""),
    "commissar": _YES,
    "not_commissar": _NO,
    "same": ("Two fingers together", "town"),
    "different": ("Two fingers apart", "gang"),
    "motion": _YES,
    "still": _NO,
    **dict.fromkeys(("werewolf", "killer", "gun", "acted", "not_vanilla"), _YES),
    **dict.fromkeys(("not_werewolf", "not_killer", "no_gun", "idle"), _NO),
    "vanilla_town": ("Thumb up", "town"),
    "not_vanilla_town": ("Thumb down", "gang"),
    "visited": ("Nod", ""),
    "not_visited": ("Shake your head", ""),
    "blocked": ("Cross your arms", ""),
}
NO_SIGN = Sign(
    to="",
    gesture="No sign to give",
    text="Wait as long as one would take, so that the room cannot tell.",
)


def finding(table: Tabletop, seat: int, ability: str) -> Sign:
    to = table.names[seat]
    result = engine.preview_finding(table.state, seat, ability)
    if result is None:
        return Sign(to=to, text="There is no answer tonight.", gesture="Shrug")
    # A role cop's "vanilla" is one role among many, and so is read from the screen.
    gestures = _GESTURES | ({"vanilla": _NO} if ability == "check_vanilla" else {})
    gesture, tone = gestures.get(result.finding, ("Show this screen", ""))
    return Sign(to=to, text=result_text(result, table.names), gesture=gesture, tone=tone)


def answer(table: Tabletop, call: engine.Call, chooser: int | None) -> Sign | None:
    """What follows a call. It takes a screen whether or not anyone chose, so as to take as long."""
    if call.ability == Love.id:
        for event in table.events:
            if isinstance(event, engine.events.FellInLove):
                return _by_touch(table.names[event.partner], table.narrator.tell(event))
        return NO_SIGN
    # In a round the vote falls first and may change the answer, which waits for the report.
    if not call.investigates or call.answer_last or table.state.phase.has_votes:
        return None
    return NO_SIGN if chooser is None else finding(table, chooser, call.ability)


def new_roles(table: Tabletop) -> Sign | None:
    """For those who stepped into a role by day, when a word in their ear would have been seen."""
    rules, untold = table.state.rules, table.place.untold
    if untold:
        return _by_touch(table.narrator.everyone(sorted(untold)), " ".join(untold.values()))
    enablers = any(role.enables for role in rules.roles.values())
    may_change = enablers or rules.has_backups or rules.with_heirs & rules.roles.keys()
    return NO_SIGN if may_change and table.state.deaths else None


def _by_touch(to: str, text: str) -> Sign:
    return Sign(to=to, text=text, gesture="Wake them with a touch")
