"""All that is true of a game. Seats are numbered from 0; `None` as a vote means no elimination."""

from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Literal

from rules_engine.game.audience import Audience
from rules_engine.game.rulings import Ruling
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.passives import switch_of
from rules_engine.rules.roles import Passive, Power, Reading, Role, Ruled
from rules_engine.rules.ruleset import Ruleset, role_without

# A word, a list of words or a list of seats.
Finding = str | tuple[int, ...] | tuple[str, ...]

# What a variant remembers: a seat, or pairs that begin with a seat.
Kept = int | tuple[tuple[int, int | None], ...]
if TYPE_CHECKING:
    Memory = dict[str, Any]
else:
    # So that loading checks it, and turns its lists back into tuples.
    Memory = dict[str, Kept]
# What a night leaves on a seat for the day after.
Mark = Literal["muted", "strangled", "pardoned", "robbed", "blocked", "protected", "challenged"]

# What stays on a seat for longer. A "dent" is an attack that a bulletproof player survived.
# An "attacker" has attacked without an order, and the "wanted" is a lyncher's target.
Lasting = Literal[
    "attacker",
    "mason",
    "wanted",
    "awake",
    "cleaned",
    "dent",
    "doused",
    "hindered",
    "neighbor",
    "poisoned",
    "recruited",
    "treated",
]

DeedKind = Literal["attack", "kill", "protect", "spare"]

PHASE_CLOCK = "phase"
GRACE_CLOCK = "grace"
# Stands for the ability in a result that the host wrote.
NOTE = "host_note"
# As does this, in the result that names a lyncher's target.
LYNCHER_TARGET = "lyncher_target"


@dataclass(frozen=True, slots=True)
class Phase:
    kind: Literal["day", "night", "round"]
    number: int

    def __str__(self) -> str:
        return f"{self.kind} {self.number}"

    @property
    def title(self) -> str:
        return str(self).capitalize()

    @property
    def has_votes(self) -> bool:
        return self.kind != "night" and self.number > 0

    @property
    def has_orders(self) -> bool:
        return self.kind != "day" and self.number > 0


@dataclass(frozen=True, slots=True)
class Order:
    """A seat's use of an ability. An order without the targets that it needs is a pass."""

    seat: int
    ability: str
    targets: tuple[int, ...] = ()
    carrier: int | None = None
    text: str = ""
    # Sent by an advance order, and not yet by the player.
    advance: bool = field(default=False, kw_only=True)

    @property
    def target(self) -> int:
        return self.targets[0]


def as_ordered(ability: str) -> str:
    """For a night, an order that the host rules has a stand-in's id before its own."""
    return ability.rpartition(":")[2]


@dataclass(frozen=True, slots=True)
class Referral:
    """An order for the host to rule on: as it was sent, and what became of it."""

    order: Order
    phase: Phase
    # As a `Visited` event has it.
    outcome: str
    reached: tuple[int, ...]
    power: Ruled


@dataclass(frozen=True, slots=True)
class Deed:
    """An effect that a host gives a night order. It is the doing of that order's player."""

    kind: DeedKind
    seat: int


@dataclass(frozen=True, slots=True)
class Answer:
    """A host's ruling on an order, and a command. An empty one marks the order as dealt with."""

    referral: Referral
    # The result that its player is told.
    text: str = ""
    deeds: tuple[Deed, ...] = ()

    @property
    def seat(self) -> int:
        return self.referral.order.seat


@dataclass(frozen=True, slots=True)
class Use:
    """A spent action. Shots and "previous target" are both read from these."""

    ability: str
    targets: tuple[int, ...]
    phase: Phase
    made: bool
    # Where it ended up, if it was moved. Its player does not know.
    reached: tuple[int, ...] = ()

    @property
    def visited(self) -> tuple[int, ...]:
        return self.reached or self.targets


@dataclass(frozen=True, slots=True)
class Condition:
    kind: Lasting
    # The seat itself, if no player did it.
    by: int
    # The phase, as `State.phases_begun` counts them.
    since: int


@dataclass(frozen=True, slots=True)
class Item:
    """An inventor's gift is good for one use of an ability, and stays once it is spent.

    A named item is one of the rules' `items`, and is gone once its power has no shots left.
    """

    ability: str
    by: tuple[int, ...]
    since: int
    kind: str = ""
    # With the shots that this copy has left.
    power: Power | None = None

    @classmethod
    def named(cls, rules: Ruleset, kind: str) -> "Item":
        power = rules.items[kind].power
        return cls(power.ability if power else "", (), 0, kind, power)


@dataclass(frozen=True, slots=True)
class Result:
    ability: str
    target: int
    phase: Phase
    finding: Finding


@dataclass(frozen=True)
class Seat:
    """A role gives a seat its side and its powers, and from then on they are the seat's own.

    Under a false card the powers are the card's, since forms are drawn from them.
    """

    role: str
    dealt: str
    side: str
    powers: tuple[Power, ...]
    items: tuple[Item, ...] = ()
    alive: bool = True
    flip: str | None = None
    # Made public while the seat lived: its side by a reveal, its role by an oracle.
    shown_side: str | None = None
    shown_role: str | None = None
    disqualified: bool = False
    uses: tuple[Use, ...] = ()
    results: tuple[Result, ...] = ()
    # How it died, and in which phase, as `State.phases_begun` counts them.
    cause: str | None = None
    died_in: int = 0
    sat_out: bool = False
    said_goodbye: bool = False
    # A modkilled seat is disqualified too, though the host may let it keep its share of a win.
    modkilled: bool = False
    keeps_win: bool = False
    # The last role that the host gave it.
    given: str | None = None
    conditions: tuple[Condition, ...] = ()
    # The traits of its role that an enabler's death has taken.
    lost: tuple[str, ...] = ()
    # Each passive with limits that has come into play, and when.
    relied: tuple[tuple[str, Phase], ...] = ()
    # What the host has said of a goal in their own words, if anything.
    goal_met: bool | None = None

    @classmethod
    def deal(cls, rules: Ruleset, role_id: str) -> "Seat":
        role = rules.roles[role_id]
        items = tuple(Item.named(rules, kind) for kind in role.items)
        return cls(role_id, role_id, role.side, rules.roles[rules.card(role_id)].powers, items)

    @property
    def named_items(self) -> list[Item]:
        return [item for item in self.items if item.kind]

    def power(self, ability: str) -> Power | None:
        """One of its own, or that of a named item."""
        ability = as_ordered(ability)
        for power in self.powers:
            if power.ability == ability:
                return power
        for item in self.items:
            if item.ability == ability:
                return item.power
        return None

    def changed(self, **fields: Any) -> "Seat":
        """As `dataclasses.replace`, which would take a fifth of a night's time."""
        for name in fields:
            if name not in self.__dataclass_fields__:
                raise TypeError(f"a seat has no field {name!r}")
        seat = object.__new__(Seat)
        object.__setattr__(seat, "__dict__", vars(self) | fields)
        return seat

    def under(self, kind: Lasting) -> list[Condition]:
        if not self.conditions:
            return []
        return [condition for condition in self.conditions if condition.kind == kind]

    @property
    def may_win(self) -> bool:
        return self.keeps_win or not self.disqualified

    @property
    def cast_as(self) -> str:
        """Its role before any change that came of play."""
        return self.given or self.dealt


@dataclass(frozen=True, slots=True)
class Clock:
    """A running deadline. One that waits on a seat's own decision names the seat and ability."""

    audience: Audience
    seat: int | None = None
    ability: str | None = None


@dataclass(frozen=True, slots=True)
class Ending:
    kind: Literal["side", "lovers", "alone", "nobody", "draw", "abandoned", "declared"]
    winners: tuple[int, ...] = ()
    side: str | None = None
    # Those of the winners who met a goal of their own, such as a survivor.
    also: tuple[int, ...] = ()
    # Those who win too if the host says that they met their goal.
    pending: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Wait:
    """Play stands still while the dead are owed a last shot."""

    shooters: tuple[int, ...] = ()
    # What comes afterwards: more of the phase, the rest of a day whose vote has fallen, or neither.
    then: Literal["play", "dusk", "next_phase"] = "play"
    # The shooters who have been told. It is empty until the step that killed them is done.
    asked: tuple[int, ...] = ()
    # All who died with them, since freeing the others would show who is left.
    dead: tuple[int, ...] = ()


@dataclass(slots=True)
class State:
    """Treat it as a value: only a `Step` changes one, and only its own copy."""

    rules: Ruleset
    seed: str
    seats: list[Seat]
    phase: Phase
    phases_begun: int = 0
    clocks: dict[str, Clock] = field(default_factory=dict)
    # A list, since the order of casting is shown and JSON objects do not keep theirs.
    votes: list[tuple[int, int | None]] = field(default_factory=list)
    extended: bool = False
    tied: tuple[int | None, ...] = ()
    lylo: bool = False
    orders: list[Order] = field(default_factory=list)
    lovers: tuple[tuple[int, int], ...] = ()
    # Those of the lovers who were dealt as a pair, and keep their own goals.
    couples: tuple[tuple[int, int], ...] = ()
    deaths: tuple[int, ...] = ()
    last_death_phase: int = 0
    ending: Ending | None = None
    # Which of `VOTINGS` is open.
    voting: str = "single"
    runoff: tuple[int | None, ...] = ()
    # The only candidates today, if a gladiator has named some.
    arena: tuple[int, ...] = ()
    wait: Wait | None = None
    # Who has been given last words today.
    accused: int | None = None
    marks: tuple[tuple[int, Mark], ...] = ()
    ready: tuple[int, ...] = ()
    # By variant. Only that variant knows what its entry means.
    kept: Memory = field(default_factory=dict)
    # The card that an extra hand left over.
    unseen: str | None = None
    # Orders that have been carried out with no ruling yet, and the rulings on tonight's.
    referrals: tuple[Referral, ...] = ()
    answers: tuple[Answer, ...] = ()
    # Those who are out whatever becomes of a tie for the day's last elimination.
    condemned: tuple[int, ...] = ()

    # The host's rulings that wait for their moment, oldest first.
    rulings: tuple[Ruling, ...] = ()
    dusk_hours: float = 0
    # While the result of a vote is held: those on whom it fell.
    dusk: tuple[int, ...] | None = None
    # Seats with the weight that a host gave their vote.
    open_weights: tuple[tuple[int, int], ...] = ()
    secret_weights: tuple[tuple[int, int], ...] = ()
    # Abilities that a host has handed out, which no role of the rules need hold.
    granted: tuple[str, ...] = ()
    skip_next: bool = False
    skipped: tuple[Phase, ...] = ()
    # The last ending that the host was told would have come.
    told_ending: Ending | None = None

    def copy(self) -> "State":
        copy = State(*_every_field(self))
        copy.seats, copy.clocks = self.seats.copy(), self.clocks.copy()
        copy.votes, copy.orders, copy.kept = self.votes.copy(), self.orders.copy(), self.kept.copy()
        return copy

    @property
    def house(self) -> HouseRules:
        return self.rules.options

    @property
    def living(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat.alive]

    def role(self, seat: int) -> Role:
        held = self.seats[seat]
        if held.lost:
            return role_without(self.rules, held.role, held.lost)
        return self.rules.roles[held.role]

    def card(self, seat: int) -> str:
        """The role that its player takes it to have."""
        return self.rules.card(self.seats[seat].role)

    def card_side(self, seat: int) -> str:
        return self.side(seat) if self.has_moved(seat) else self.rules.roles[self.card(seat)].side

    def true_power(self, seat: int, ability: str) -> Power | None:
        """With any modifiers that a false card hides."""
        role = self.role(seat)
        true = role.power(ability) if role.shown_as else None
        is_hidden = true and true != self.rules.roles[self.card(seat)].power(ability)
        return true if is_hidden else self.seats[seat].power(ability)

    def works(self, seat: int, trait: str) -> bool:
        """Whether its role has this passive, and no modifier holds it back now."""
        role = self.role(seat)
        if not getattr(role, trait) or (trait in role.backs_up and not self.is_awake(seat)):
            return False
        return all(self._within(seat, p) for p in role.passives if p.trait == trait)

    def _within(self, seat: int, passive: Passive) -> bool:
        now, switch = self.phase, switch_of(passive.trait)
        if now.kind == "day" and (passive.parity or passive.nights):
            return False
        if passive.activated and not any(
            order.seat == seat and order.ability == switch and order.targets
            for order in self.orders
        ):
            return False
        relied = self.seats[seat].relied
        earlier = [on.number for trait, on in relied if trait == passive.trait and on != now]
        is_spent = passive.shots and len(earlier) >= passive.shots
        is_resting = passive.rests and now.number - 1 in earlier
        return passive.works_on(now.number) and not (is_spent or is_resting)

    def is_awake(self, seat: int) -> bool:
        """Whether a backup has been called on."""
        return bool(self.seats[seat].under("awake"))

    def today(self, seat: int, kind: Lasting) -> list[Condition]:
        """What has been done to it in this phase."""
        return [each for each in self.seats[seat].under(kind) if each.since == self.phases_begun]

    def side(self, seat: int) -> str:
        return self.seats[seat].side

    def has_moved(self, seat: int) -> bool:
        """Whether it is on another side than its role."""
        return self.seats[seat].side != self.role(seat).side

    def identity(self, seat: int) -> str:
        """What a true flip shows: the role, and after a "@" the side if it has moved."""
        held = self.seats[seat]
        return f"{held.role}@{held.side}" if self.has_moved(seat) else held.role

    def gang(self, seat: int) -> str | None:
        """An ally is on a gang's side, but is no member."""
        held, rules = self.seats[seat], self.rules
        if held.side not in rules.gang_sides:
            return None
        role = rules.roles[held.role]
        return None if role.ally and role.side == held.side else held.side

    def is_town(self, seat: int) -> bool:
        return self.rules.sides[self.side(seat)].kind == "town"

    def is_lone_killer(self, seat: int) -> bool:
        return self.rules.sides[self.side(seat)].killer

    def is_enemy(self, seat: int) -> bool:
        """Of the town: on a gang's side, or a lone killer."""
        return self.side(seat) in self.rules.gang_sides or self.is_lone_killer(seat)

    def reads_as(self, seat: int) -> Reading:
        disguise = self.role(seat).inspects_as
        if disguise and not self.has_moved(seat) and self.works(seat, "inspects_as"):
            return disguise
        gang = self.gang(seat)
        return (self.rules.sides[gang].reads_as or "mafia") if gang else "not_mafia"

    def is_ghost(self, seat: int) -> bool:
        """Dead, but still playing."""
        held = self.seats[seat]
        return not (held.alive or held.sat_out or held.disqualified) and self.house.ghosts_vote

    def killers(self) -> list[int]:
        """Everyone, alive or dead, whom the town must remove to win."""
        return [n for n in range(len(self.seats)) if self.gang(n) or self.is_lone_killer(n)]

    def members(self, gang: str) -> list[int]:
        """The living members of a gang."""
        seats = enumerate(self.seats)
        return [n for n, seat in seats if seat.side == gang and seat.alive and self.gang(n)]

    def living_gangs(self) -> list[str]:
        return [gang for gang in self.rules.gang_sides if self.members(gang)]

    def killing_gangs(self) -> list[str]:
        return [gang for gang in self.living_gangs() if self.rules.sides[gang].kills]

    def team(self, seat: int) -> list[int]:
        """The seat and the living teammates that it knows."""
        gang = self.gang(seat)
        return self.members(gang) if gang else [seat]

    def partners(self, seat: int) -> list[int]:
        if not self.lovers:
            return []
        return [a if b == seat else b for a, b in self.lovers if seat in (a, b)]

    def wins_as_lover(self, seat: int) -> bool:
        """In place of its side's goal."""
        if not self.lovers:
            return False
        return any(seat in pair and pair not in self.couples for pair in self.lovers)

    def target_of(self, lyncher: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if any(wanted.by == lyncher for wanted in seat.under("wanted")):
                return number
        return None

    @property
    def is_waiting(self) -> bool:
        """For a last shot, as everyone has been told."""
        return self.wait is not None and bool(self.wait.asked)


_every_field = attrgetter(*State.__slots__)
