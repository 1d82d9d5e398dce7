"""What can be done to a seat. Abilities and hosts make these, and `resolver` applies them.

`by` holds the seats that did it. It is empty for a host.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from rules_engine.game.state import Finding, Result


@dataclass(frozen=True, slots=True)
class Attack:
    """At night, protection or a vest can stop it."""

    seat: int
    by: tuple[int, ...] = ()
    unstoppable: bool = False
    # A gang's kill, which no Personal power touches.
    shared: bool = False


@dataclass(frozen=True, slots=True)
class Kill:
    seat: int
    cause: str
    by: tuple[int, ...] = ()
    # Whether a doctor or a bodyguard can still step in.
    preventable: bool = False


@dataclass(frozen=True, slots=True)
class Protect:
    """For one night. A shield needs no protector; the other ways put that player at risk.

    To "intercept" is to guard whomever the seat attacks.
    """

    seat: int
    by: tuple[int, ...] = ()
    how: Literal["shield", "shelter", "guard", "hide", "intercept"] = "shield"


@dataclass(frozen=True, slots=True)
class Spare:
    """The seat does not die tonight, whatever the cause."""

    seat: int
    by: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Block:
    seat: int
    # A thief also takes away what the role is proof against.
    robs: bool = False


@dataclass(frozen=True, slots=True)
class Move:
    """To another side. The seat keeps its powers, unless it is given a role of that side."""

    seat: int
    side: str
    by: tuple[int, ...] = ()
    role: str | None = None


@dataclass(frozen=True, slots=True)
class Give:
    """An item, which is good for one use of this ability."""

    seat: int
    ability: str
    by: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Take:
    """The seat loses this ability, as a power and as an item, and keeps its role."""

    seat: int
    ability: str


@dataclass(frozen=True, slots=True)
class Grant:
    """A power that the seat's role does not have. With no `shots`, it has no limit."""

    seat: int
    ability: str
    shots: int | None = None


@dataclass(frozen=True, slots=True)
class Reload:
    """More shots of a limited power, or fewer if the number is negative."""

    seat: int
    ability: str
    shots: int


@dataclass(frozen=True, slots=True)
class Mute:
    """No vote today, or tomorrow if it comes in the night."""

    seat: int


@dataclass(frozen=True, slots=True)
class Weigh:
    """What the seat's vote counts as from now on."""

    seat: int
    votes: int
    shown: bool = False


@dataclass(frozen=True, slots=True)
class Inform:
    """A result for the seat's card, even if it dies tonight."""

    seat: int
    result: Result


@dataclass(frozen=True, slots=True)
class Notify:
    """A result about somebody else's action. At night it waits for dawn."""

    seat: int
    ability: str
    finding: Finding
    about: int | None = None


SeatChange = Move | Give | Take | Grant | Reload | Weigh | Inform
Effect = Attack | Kill | Protect | Spare | Block | Mute | Notify | SeatChange
Effects = Iterable[Effect]
