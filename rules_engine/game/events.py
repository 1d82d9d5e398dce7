"""What a step reports. Every event names its audience, and there is no default."""

from typing import Literal

from rules_engine.game.audience import Audience
from rules_engine.game.records import record
from rules_engine.game.state import Ending, Mark, Order, Phase, Result, Voting


@record
class Event:
    audience: Audience


@record
class Dealt(Event):
    seat: int
    role: str


@record
class Drew(Event):
    """One random draw, with all that is needed to repeat it from the seed."""

    phase: str
    purpose: str
    seat: int | None
    counter: int
    size: int
    index: int


@record
class PhaseBegan(Event):
    """Every clock of the phase before has stopped."""

    phase: Phase


@record
class ClockSet(Event):
    clock: str
    hours: float


@record
class ClockStopped(Event):
    clock: str


@record
class LyloAnnounced(Event):
    pass


@record
class Voted(Event):
    seat: int
    target: int | None


@record
class Unvoted(Event):
    seat: int


@record
class VotingClosed(Event):
    votes: tuple[tuple[int, int | None], ...]
    hammered: bool
    voting: Voting = "single"
    # Whose vote counted twice.
    mayor: int | None = None
    # The open weights, by seat. Hidden ones are never here.
    weights: tuple[tuple[int, int], ...] = ()


@record
class VotingOpened(Event):
    """A new vote within the day. Only last words keep the votes already cast."""

    voting: Voting
    # Those in a runoff, or the one who has last words.
    about: tuple[int | None, ...] = ()


@record
class MayorElected(Event):
    """No seat means that the election is put off."""

    seat: int | None


@record
class Spared(Event):
    """The vote fell on a seat that a judge had protected."""

    seat: int


@record
class NamedInBlood(Event):
    seat: int
    target: int


@record
class SatOut(Event):
    seat: int


@record
class KillersShown(Event):
    seat: int
    killers: tuple[int, ...]


@record
class Readied(Event):
    seat: int


@record
class Heard(Event):
    """A post counted against autokill, or was a last post."""

    seat: int


@record
class Autokilled(Event):
    seat: int


@record
class MouthpieceChosen(Event):
    seat: int


@record
class Marked(Event):
    seat: int
    mark: Mark


@record
class NightDetail(Event):
    """What was done to a seat, without who did it."""

    seat: int
    deed: Literal["attacked", "blocked", "checked", "protected", "visited"]


@record
class CardShown(Event):
    """The unseen card is turned over."""

    role: str


@record
class DayExtended(Event):
    hours: float


@record
class TiebreakBegan(Event):
    tied: tuple[int | None, ...]


@record
class TiebreakAsked(Event):
    seat: int


@record
class TieBroken(Event):
    tied: tuple[int | None, ...]
    by: Literal["last_dead", "random", "nobody"]


@record
class Eliminated(Event):
    seat: int | None


@record
class Bombed(Event):
    seat: int
    target: int


@record
class Disqualified(Event):
    seat: int


@record
class SideShown(Event):
    seat: int
    side: str


@record
class RoleShown(Event):
    seat: int
    role: str


@record
class Ordered(Event):
    order: Order


@record
class FellInLove(Event):
    seat: int
    partner: int


@record
class Visited(Event):
    """What became of an order at night. Its seat is whoever carried it."""

    order: Order
    outcome: Literal["made", "blocked", "cancelled", "dying", "failed"]
    random: bool


@record
class Traced(Event):
    """Why something happened to a seat, and who brought it about."""

    reason: str
    seat: int
    by: tuple[int, ...] = ()


@record
class Announced(Event):
    """As `Traced`, for something that players are told."""

    reason: str
    seat: int
    by: tuple[int, ...] = ()


@record
class Learned(Event):
    seat: int
    result: Result


@record
class RoleChanged(Event):
    seat: int
    role: str


@record
class Died(Event):
    seat: int
    flip: str | None
    # Told only by day, when every other cause is plain to see and so this one is too.
    of_grief: bool = False


@record
class NobodyDied(Event):
    pass


@record
class GameEnded(Event):
    ending: Ending


@record
class Modkilled(Event):
    seat: int
    may_win: bool


@record
class Revived(Event):
    seat: int


@record
class Recast(Event):
    """The change of role that follows is the host's doing."""

    seat: int


@record
class LeftTeam(Event):
    seat: int


@record
class OrderCancelled(Event):
    order: Order


@record
class ActedFor(Event):
    """The move that follows was made by the host, for this seat."""

    seat: int


@record
class Reopened(Event):
    """A phase that had ended goes on. Every clock of the one that is undone has stopped."""

    phase: Phase
    undone: Phase
