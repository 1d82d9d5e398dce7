"""Everything that can be asked of a game."""

from dataclasses import field

from rules_engine.game.records import record
from rules_engine.game.state import PHASE_CLOCK


@record
class Vote:
    """Any ballot, a tiebreak included. No target means no elimination."""

    seat: int
    target: int | None


@record
class Unvote:
    seat: int


@record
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


@record
class Spoke:
    """A seat has posted in the public thread. Gives no events where the rules do not care."""

    seat: int


@record
class Expire:
    """A clock has run out."""

    clock: str = PHASE_CLOCK


@record
class CallDraw:
    """The host ends the game with no winner."""


@record
class Abandon:
    """The host gives the game up. Unlike a draw, it counts for nobody."""


@record
class Modkill:
    """The host removes a seat, living or dead, from all further play."""

    seat: int
    # Whether it can still share its side's win.
    may_win: bool = False


@record
class Revive:
    seat: int


@record
class ChangeRole:
    """To any role of this game's rules, on any side."""

    seat: int
    role: str


@record
class CancelVote:
    """The host takes a vote back, even one that its voter could not."""

    seat: int


@record
class CancelOrder:
    seat: int
    ability: str


@record
class Tell:
    """The host gives a seat a result in their own words."""

    seat: int
    text: str


Repair = Modkill | Revive | ChangeRole | CancelVote | CancelOrder | Tell
Command = Vote | Unvote | Act | Spoke | Expire | CallDraw | Abandon | Repair
