"""Everything that can be asked of a game."""

from dataclasses import dataclass, field
from typing import Literal

from rules_engine.game.rulings import Ruling
from rules_engine.game.state import PHASE_CLOCK, Answer

Edge = Literal["aim", "exposure", "shots", "shields", "immune"]


@dataclass(frozen=True, slots=True)
class Vote:
    """Any ballot, a tiebreak included. No target means no elimination."""

    seat: int
    target: int | None


@dataclass(frozen=True, slots=True)
class Unvote:
    seat: int


@dataclass(frozen=True, slots=True)
class Act:
    """Use an ability, by night or by day. Leaving out the targets passes."""

    seat: int
    ability: str
    targets: tuple[int, ...] = ()
    carrier: int | None = None
    # For an offer that has a `text_limit`.
    text: str = ""
    # It stands like any other order, but never helps to end the night early.
    advance: bool = field(default=False, kw_only=True)


@dataclass(frozen=True, slots=True)
class Spoke:
    """A seat has posted in the public thread. Gives no events where the rules do not care."""

    seat: int


@dataclass(frozen=True, slots=True)
class Expire:
    """A clock has run out."""

    clock: str = PHASE_CLOCK


@dataclass(frozen=True, slots=True)
class CallDraw:
    """The host ends the game with no winner."""


@dataclass(frozen=True, slots=True)
class Abandon:
    """The host gives the game up. Unlike a draw, it counts for nobody."""


@dataclass(frozen=True, slots=True)
class Modkill:
    """The host removes a seat, living or dead, from all further play."""

    seat: int
    # Whether it can still share its side's win.
    may_win: bool = False


@dataclass(frozen=True, slots=True)
class Revive:
    seat: int


@dataclass(frozen=True, slots=True)
class ChangeRole:
    """To any role of this game's rules, on any side."""

    seat: int
    role: str


@dataclass(frozen=True, slots=True)
class CancelVote:
    """The host takes a vote back, even one that its voter could not."""

    seat: int


@dataclass(frozen=True, slots=True)
class CancelOrder:
    seat: int
    ability: str


@dataclass(frozen=True, slots=True)
class Tell:
    """The host gives a seat a result in their own words."""

    seat: int
    text: str


@dataclass(frozen=True, slots=True)
class TakeBack:
    """The host withdraws a ruling that still waits."""

    ruling: Ruling


@dataclass(frozen=True, slots=True)
class HoldDusk:
    """From now on the result of each vote waits for the host, this long at most. 0 turns it off."""

    hours: float


@dataclass(frozen=True, slots=True)
class ResumeVote:
    """At a held dusk: the day goes on for this long, with the votes that were cast."""

    hours: float


@dataclass(frozen=True, slots=True)
class Declare:
    """The host ends the game, and just these seats have won."""

    winners: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SetEndings:
    automatic: bool


@dataclass(frozen=True, slots=True)
class SkipNext:
    """The next phase is left out, so a day follows this day, or a night this night."""

    skip: bool = True


@dataclass(frozen=True, slots=True)
class SkipPhase:
    """The running phase ends now, and none of its votes or orders count."""


@dataclass(frozen=True, slots=True)
class JudgeGoal:
    """The host says whether a seat has met a goal in the host's own words. None takes it back."""

    seat: int
    met: bool | None


@dataclass(frozen=True, slots=True)
class Shoot:
    """An attack in the thread."""

    seat: int
    target: int


@dataclass(frozen=True, slots=True)
class SetWindow:
    """Attacks in the thread open or close. The front end keeps the time."""

    open: bool


@dataclass(frozen=True, slots=True)
class SetEdge:
    """The host secretly changes how a seat fares in attacks in the thread."""

    seat: int
    edge: Edge
    amount: int


# Each belongs to the variant that lists it.
VariantCommand = Shoot | SetWindow | SetEdge

HostCommand = (
    Answer
    | JudgeGoal
    | Ruling
    | TakeBack
    | HoldDusk
    | ResumeVote
    | Declare
    | SetEndings
    | SkipNext
    | SkipPhase
)


Repair = Modkill | Revive | ChangeRole | CancelVote | CancelOrder | Tell
Command = (
    Vote
    | Unvote
    | Act
    | Spoke
    | Expire
    | CallDraw
    | Abandon
    | Repair
    | HostCommand
    | VariantCommand
)
