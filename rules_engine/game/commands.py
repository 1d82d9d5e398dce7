"""Everything that can be asked of a game."""

from dataclasses import dataclass

from rules_engine.game.state import PHASE_CLOCK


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


Command = Vote | Unvote | Act | Spoke | Expire | CallDraw
