"""Where the host is in a game, beyond what the engine knows. Saved with every step."""

from typing import Literal

from pydantic import BaseModel


class Report(BaseModel):
    """What came of a step, sorted by who may hear it."""

    title: str
    phase: str
    announce: list[str]
    whisper: list[str]
    why: list[str]
    story: str = ""
    # After a night's actions there is a moment for whispers, even with nothing to whisper.
    eyes: Literal["open", "shut", "to shut"] = "open"


class Sign(BaseModel):
    """An answer that the host gives a woken player without a word."""

    to: str
    text: str
    gesture: str = ""
    tone: Literal["", "gang", "town"] = ""


class Bookmark(BaseModel):
    stage: Literal["line_up", "cards", "deal", "play"] = "line_up"
    # Roles read from real cards so far, in seat order.
    cards: list[str] = []
    # How many have seen their card on the phone.
    passed: int = 0
    # The phone has shown each player their role, so Night 0 is only for gangs to meet.
    dealt_on_phone: bool = False
    # The keys of tonight's wakings that are over.
    woken: list[str] = []
    sign: Sign | None = None
    # Raised hands, by voter. The engine hears of them only when the count is done.
    hands: dict[int, int | None] = {}
    report: Report | None = None
    # By seat, news of a new role that has to wait for the dark.
    untold: dict[int, str] = {}
