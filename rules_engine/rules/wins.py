"""The ways in which a side can win. `endings` judges them."""

from dataclasses import dataclass
from typing import Literal

Win = Literal[
    "takeover",
    "parity",
    "outnumber",
    "wipeout",
    "last_standing",
    "survive",
    "eliminated",
    "eliminated_alone",
    "target_eliminated",
]

# The goals of a side that is nobody's enemy.
BYSTANDERS: tuple[Win, ...] = ("survive", "eliminated", "eliminated_alone", "target_eliminated")


@dataclass(frozen=True, slots=True)
class WinCondition:
    id: Win
    title: str
    help: str
    # The kind of side that has this goal.
    kind: Literal["gang", "neutral"]


WINS: dict[Win, WinCondition] = {
    win.id: win
    for win in (
        WinCondition(
            "takeover", "Take over", "A gang that wins as the house rules say the mafia do.", "gang"
        ),
        WinCondition(
            "parity",
            "Reach half",
            "A gang that wins at half of the living, with no rival killer left.",
            "gang",
        ),
        WinCondition(
            "outnumber", "Outnumber", "A gang that wins at more than half of the living.", "gang"
        ),
        WinCondition("wipeout", "Wipe out", "A gang that wins when nobody else is left.", "gang"),
        WinCondition(
            "last_standing",
            "Be the last standing",
            "A lone killer, who wins once every gang and rival killer is dead, and at most one"
            " other player lives or only survivors and jesters do.",
            "neutral",
        ),
        WinCondition(
            "survive",
            "Survive",
            "Wins beside any other winners by being alive at the end.",
            "neutral",
        ),
        WinCondition(
            "eliminated",
            "Be voted out",
            "Wins beside any other winners by having been voted out. The game goes on.",
            "neutral",
        ),
        WinCondition(
            "eliminated_alone",
            "Be voted out, and end the game",
            "Wins alone, and at once, when the vote falls on them.",
            "neutral",
        ),
        WinCondition(
            "target_eliminated",
            "Have a target voted out",
            "Is dealt a town player as a target, and wins beside any other winners if that player"
            " is voted out. The game goes on.",
            "neutral",
        ),
    )
}
