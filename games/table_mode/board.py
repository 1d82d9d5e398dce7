"""The status board: each seat as the host knows it."""

from dataclasses import dataclass

import rules_engine as engine
from games.table_mode.tabletop import Tabletop
from rules_engine.views import Label


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    alive: bool
    role: Label | None
    # What the room has been told, and so may read over the host's shoulder.
    shown: Label | None
    statuses: tuple[str, ...]
    secrets: tuple[str, ...]
    won: bool


def board(table: Tabletop) -> list[Row]:
    state = table.state
    known = engine.view(state, engine.Onlooker.HOST).seats
    public = engine.view(state, engine.Onlooker.SPECTATOR).seats
    return [
        Row(
            name=name,
            alive=seat.alive,
            role=seat.role,
            shown=seen.shown,
            statuses=seen.statuses,
            secrets=(
                *(status for status in seat.statuses if status not in seen.statuses),
                *(f"loves {table.names[other]}" for other in state.partners(seat.number)),
            ),
            won=bool(state.ending and seat.number in state.ending.winners),
        )
        for name, seat, seen in zip(table.names, known, public, strict=True)
    ]
