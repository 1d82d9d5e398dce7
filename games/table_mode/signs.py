"""What the host signals to a woken player."""

from typing import Literal

import rules_engine as engine
from games.table_mode.place import Sign
from games.table_mode.table import Table
from rules_engine.text.cards import result_text

_GESTURES: dict[object, tuple[str, Literal["", "gang", "town"]]] = {
    "mafia": ("Thumb down", "gang"),
    "not_mafia": ("Thumb up", "town"),
    "maniac": ("Thumb sideways", "gang"),
    "dead": ("Finger across the throat", ""),
    "commissar": ("Nod", "gang"),
    "not_commissar": ("Shake your head", "town"),
    "same": ("Two fingers together", "town"),
    "different": ("Two fingers apart", "gang"),
    "motion": ("Nod", "gang"),
    "still": ("Shake your head", "town"),
    "blocked": ("Cross your arms", ""),
}


def finding(table: Table, seat: int, ability: str) -> Sign:
    to = table.names[seat]
    result = engine.preview_finding(table.state, seat, ability)
    if result is None:
        return Sign(to=to, text="There is no answer tonight.", gesture="Shrug")
    gesture, tone = _GESTURES.get(result.finding, ("Show this screen", ""))
    return Sign(to=to, text=result_text(result, table.names), gesture=gesture, tone=tone)


def news(table: Table) -> Sign | None:
    """A choice that acts at once, and of which a sleeping player must learn tonight."""
    for event in table.events:
        if isinstance(event, engine.events.FellInLove):
            to = table.names[event.partner]
            return Sign(to=to, text=table.narrator.tell(event), gesture="Wake them with a touch")
    return None
