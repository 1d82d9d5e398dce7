"""What a step reports. Every event names its audience, and there is no default."""

from dataclasses import dataclass
from typing import Literal

from rules_engine.game.audience import Audience
from rules_engine.game.rulings import Ruling
from rules_engine.game.state import Answer, Ending, Mark, Order, Phase, Referral, Result


@dataclass(frozen=True, slots=True)
class Event:
    audience: Audience


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    seat: int
    role: str


@dataclass(frozen=True, slots=True)
class Drew(Event):
    """One random draw, with all that is needed to repeat it from the seed."""

    phase: str
    purpose: str
    seat: int | None
    counter: int
    size: int
    index: int


@dataclass(frozen=True, slots=True)
class PhaseBegan(Event):
    """Every clock of the phase before has stopped."""

    phase: Phase


@dataclass(frozen=True, slots=True)
class ClockSet(Event):
    clock: str
    hours: float


@dataclass(frozen=True, slots=True)
class ClockStopped(Event):
    clock: str


@dataclass(frozen=True, slots=True)
class LyloAnnounced(Event):
    pass


@dataclass(frozen=True, slots=True)
class Voted(Event):
    seat: int
    target: int | None


@dataclass(frozen=True, slots=True)
class Unvoted(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class VotingClosed(Event):
    votes: tuple[tuple[int, int | None], ...]
    hammered: bool
    voting: str = "single"
    # The open weights, by seat. Hidden ones are never here.
    weights: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True, slots=True)
class VotingOpened(Event):
    """A new vote within the day. Only last words keep the votes already cast."""

    voting: str
    # Those in a runoff, or the one who has last words.
    about: tuple[int | None, ...] = ()


@dataclass(frozen=True, slots=True)
class MayorElected(Event):
    """No seat means that the election is put off."""

    seat: int | None


@dataclass(frozen=True, slots=True)
class Spared(Event):
    """The vote fell on a seat that a role or the host had pardoned."""

    seat: int


@dataclass(frozen=True, slots=True)
class NamedInBlood(Event):
    seat: int
    target: int


@dataclass(frozen=True, slots=True)
class SatOut(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class KillersShown(Event):
    seat: int
    killers: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Readied(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Heard(Event):
    """A post counted against autokill, or was a last post."""

    seat: int


@dataclass(frozen=True, slots=True)
class Autokilled(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class WindowSet(Event):
    open: bool


@dataclass(frozen=True, slots=True)
class Shot(Event):
    """An attack in the thread. Why it missed is traced for hosts alone."""

    seat: int
    target: int
    hit: bool


@dataclass(frozen=True, slots=True)
class EdgeSet(Event):
    seat: int
    edge: str
    amount: int


@dataclass(frozen=True, slots=True)
class MouthpieceChosen(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Marked(Event):
    seat: int
    mark: Mark


@dataclass(frozen=True, slots=True)
class NightDetail(Event):
    """What was done to a seat, without who did it."""

    seat: int
    deed: Literal["attacked", "blocked", "checked", "protected", "visited"]


@dataclass(frozen=True, slots=True)
class CardShown(Event):
    """The unseen card is turned over."""

    role: str


@dataclass(frozen=True, slots=True)
class DayExtended(Event):
    hours: float


@dataclass(frozen=True, slots=True)
class TiebreakBegan(Event):
    tied: tuple[int | None, ...]


@dataclass(frozen=True, slots=True)
class TiebreakAsked(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class TieBroken(Event):
    tied: tuple[int | None, ...]
    by: Literal["last_dead", "random", "nobody"]


@dataclass(frozen=True, slots=True)
class Eliminated(Event):
    seat: int | None


@dataclass(frozen=True, slots=True)
class Bombed(Event):
    seat: int
    target: int


@dataclass(frozen=True, slots=True)
class Disqualified(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class SideShown(Event):
    seat: int
    side: str


@dataclass(frozen=True, slots=True)
class RoleShown(Event):
    seat: int
    role: str


@dataclass(frozen=True, slots=True)
class Ordered(Event):
    order: Order


@dataclass(frozen=True, slots=True)
class FellInLove(Event):
    seat: int
    partner: int


@dataclass(frozen=True, slots=True)
class Visited(Event):
    """What became of an order at night. Its seat is whoever carried it."""

    order: Order
    outcome: Literal["made", "blocked", "cancelled", "dying", "failed"]
    random: bool


@dataclass(frozen=True, slots=True)
class Referred(Event):
    """An order that the host rules has had its turn. If it `waits`, it has done nothing yet."""

    referral: Referral
    waits: bool


@dataclass(frozen=True, slots=True)
class Answered(Event):
    answer: Answer


@dataclass(frozen=True, slots=True)
class GoalJudged(Event):
    seat: int
    met: bool | None


@dataclass(frozen=True, slots=True)
class ItemGained(Event):
    seat: int
    item: str
    # Who held it last, if anyone did.
    source: int | None


@dataclass(frozen=True, slots=True)
class Traced(Event):
    """Why something happened to a seat, and who brought it about."""

    reason: str
    seat: int
    by: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Announced(Event):
    """As `Traced`, for something that players are told."""

    reason: str
    seat: int
    by: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Learned(Event):
    seat: int
    result: Result


@dataclass(frozen=True, slots=True)
class RoleChanged(Event):
    seat: int
    role: str


@dataclass(frozen=True, slots=True)
class Died(Event):
    seat: int
    flip: str | None
    # Told only by day, when every other cause is plain to see and so this one is too.
    of_grief: bool = False


@dataclass(frozen=True, slots=True)
class WaitBegan(Event):
    """For a last shot, though not whose. The phase's clock is now that of the wait."""

    # The phase goes on afterwards, and should then get back the time that it had left.
    mid_phase: bool
    # Play was waiting already, and another death has brought another shot.
    again: bool


@dataclass(frozen=True, slots=True)
class LastShotAsked(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class WaitEnded(Event):
    mid_phase: bool


@dataclass(frozen=True, slots=True)
class Disabled(Event):
    """The seat has lost a power with the death of its enabler."""

    seat: int
    power: str


@dataclass(frozen=True, slots=True)
class ArenaOpened(Event):
    """Votes for anyone else no longer stand."""

    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ArenaClosed(Event):
    pass


@dataclass(frozen=True, slots=True)
class NobodyDied(Event):
    pass


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    ending: Ending


@dataclass(frozen=True, slots=True)
class Modkilled(Event):
    seat: int
    may_win: bool


@dataclass(frozen=True, slots=True)
class Revived(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Recast(Event):
    """The change of role that follows is the host's doing."""

    seat: int


@dataclass(frozen=True, slots=True)
class LeftTeam(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class OrderCancelled(Event):
    order: Order


@dataclass(frozen=True, slots=True)
class ActedFor(Event):
    """The move that follows was made by the host, for this seat."""

    seat: int


@dataclass(frozen=True, slots=True)
class Reopened(Event):
    """A phase that had ended goes on. Every clock of the one that is undone has stopped."""

    phase: Phase
    undone: Phase


@dataclass(frozen=True, slots=True)
class Ruled(Event):
    """A ruling is carried out, or is noted to wait for its moment."""

    ruling: Ruling
    waits: bool = False


@dataclass(frozen=True, slots=True)
class RulingTakenBack(Event):
    ruling: Ruling


@dataclass(frozen=True, slots=True)
class RulingLapsed(Event):
    """Its moment came, and it could not be carried out."""

    ruling: Ruling
    why: str


@dataclass(frozen=True, slots=True)
class TrueResult(Event):
    """What a seat would have been told, had the host not rewritten or withheld it."""

    seat: int
    result: Result


@dataclass(frozen=True, slots=True)
class SideChanged(Event):
    seat: int
    side: str


@dataclass(frozen=True, slots=True)
class Weighed(Event):
    seat: int
    votes: int


@dataclass(frozen=True, slots=True)
class PowerGained(Event):
    seat: int
    ability: str
    shots: int | None


@dataclass(frozen=True, slots=True)
class PowerLost(Event):
    seat: int
    ability: str


@dataclass(frozen=True, slots=True)
class ShotsChanged(Event):
    seat: int
    ability: str
    left: int


@dataclass(frozen=True, slots=True)
class DuskHoldSet(Event):
    hours: float


@dataclass(frozen=True, slots=True)
class DuskHeld(Event):
    """Voting has closed, and its result waits for the host."""

    hours: float


@dataclass(frozen=True, slots=True)
class VotingResumed(Event):
    """A held dusk gives way to more voting."""


@dataclass(frozen=True, slots=True)
class EndingsSet(Event):
    automatic: bool


@dataclass(frozen=True, slots=True)
class EndingDue(Event):
    """The game would have ended so, were its endings not left to the host."""

    ending: Ending


@dataclass(frozen=True, slots=True)
class SkipSet(Event):
    phase: Phase
    skip: bool


@dataclass(frozen=True, slots=True)
class PhaseSkipped(Event):
    phase: Phase
    begun: bool = False
