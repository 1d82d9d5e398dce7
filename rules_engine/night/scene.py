"""A night while it is being resolved: who visits whom, who is shielded, and the death queue."""

from dataclasses import dataclass
from typing import Literal

from rules_engine.game import events
from rules_engine.game.audience import HOSTS, only
from rules_engine.game.effects import Attack, Kill, Protect
from rules_engine.game.rulings import Ruling
from rules_engine.game.state import Mark, Order, Result
from rules_engine.game.step import Step
from rules_engine.night.detours import Detours
from rules_engine.rules.roles import Power, Reading


@dataclass(slots=True)
class Doom:
    """A place in the death queue."""

    seat: int
    cause: str
    by: tuple[int, ...]
    preventable: bool = True
    # A blow never returns to someone it has passed, or two bodyguards would trade it for ever.
    passed: tuple[int, ...] = ()
    shared: bool = False


class Night:
    def __init__(self, step: Step, orders: list[Order], unsent: set[Order]) -> None:
        self.step = step
        self.state = step.state
        self.orders = orders
        self.unsent = unsent
        self.outcomes: dict[Order, str] = {}
        self.blocked: set[int] = set()
        # A seat is here once for each block on it.
        self.blocks: list[int] = []
        self.robbed: set[int] = set()
        # The orders of Personal powers, and of those that protect, who protects whom.
        self.personal: set[Order] = set()
        self.personal_cover: set[tuple[int, int]] = set()
        # The gangs' kills that only such powers have blocked.
        self.unblocked: set[Order] = set()
        # The orders whose targets will be told of them, if they are made.
        self.noisy: dict[Order, Power] = {}
        # Each hostess with her guest.
        self.guests: list[tuple[int, int]] = []
        self._shelters: dict[int, list[tuple[int, ...]]] = {}
        self._hidden: set[int] = set()
        # Each seat's protectors, in the order in which they came.
        self._shields: dict[int, list[tuple[int, ...]]] = {}
        self.spared: dict[int, tuple[int, ...]] = {}
        self._guards: dict[int, list[int]] = {}
        # For each attacker, those who stand in their way.
        self._interceptors: dict[int, list[int]] = {}
        self._queue: list[Doom] = []
        self.detours = Detours()
        self.framed: set[int] = set()
        # A strongman's kills.
        self.forced: set[Order] = set()
        # What a tracker sees of an order, where that is not the order itself.
        self.seen_as: dict[Order, Order | None] = {}
        self._sent: dict[Order, Order] = {}
        self._dents: list[Doom] = []
        self.notices: list[tuple[int, Result]] = []
        # By seat and ability, the powers behind the orders that the host rules.
        self.ruled = {
            (order.seat, power.ability): power.ruled
            for order in (orders if self.state.rules.has_ruled_powers else ())
            if (power := self.state.seats[order.seat].power(order.ability)) and power.ruled
        }
        # The host's, as far as they have been carried out.
        self.rulings: list[Ruling] = []

    def reroute(self, sent: Order, actual: Order) -> None:
        if actual != sent:
            self.orders = [actual if order == sent else order for order in self.orders]
            self._sent[actual] = self.as_sent(sent)

    def as_sent(self, order: Order) -> Order:
        return self._sent.get(order, order) if self._sent else order

    def made(self, ability: str) -> list[Order]:
        return [o for o in self.orders if o.ability == ability and self.outcomes.get(o) == "made"]

    def reads_as(self, seat: int) -> Reading:
        if seat in self.framed:
            return "mafia"
        if self.state.role(seat).passives:
            self.step.rely_on(seat, "inspects_as")
        return self.state.reads_as(seat)

    def wind_up(self) -> None:
        """Deliver the notices, and count the attacks that only being bulletproof stopped."""
        # Sorted, since the order of sending would show where the senders sit.
        for seat, result in sorted(self.notices, key=repr):
            if self.state.seats[seat].alive:
                self.step.tell(seat, result)
        for dent in self._dents:
            if shields := self._cover(self._shields, dent):
                self.step.trace("undented", dent.seat, *self._use_shield(dent.seat, shields[0]))
            elif shelters := self._cover(self._shelters, dent):
                self.step.trace("undented", dent.seat, *shelters[0])
            else:
                self.step.attach(dent.seat, "dent", dent.by[0] if dent.by else dent.seat)

    def settle(
        self, order: Order, outcome: Literal["made", "blocked", "cancelled", "dying", "failed"]
    ) -> None:
        self.outcomes[order] = outcome
        drawn = self.as_sent(order) in self.unsent
        self.step.emit(events.Visited(HOSTS, order, outcome, drawn))

    def visits(self) -> list[Order]:
        """Every action that was made or still will be. A blocked action is no visit."""
        return self._seen(self.orders)

    def visits_by(self, seat: int) -> list[Order]:
        return self._seen([order for order in self.orders if order.seat == seat])

    def carried_out(self) -> list[Order]:
        """As `visits`, with those that nobody can see."""
        return self._unstopped(self.orders)

    def _seen(self, orders: list[Order]) -> list[Order]:
        made = self._unstopped(orders)
        return [seen for order in made if (seen := self.seen_as.get(order, order))]

    def _unstopped(self, orders: list[Order]) -> list[Order]:
        return [
            order
            for order in orders
            if (outcome := self.outcomes.get(order)) == "made"
            or (outcome is None and not self.is_blocked(order))
        ]

    def is_blocked(self, order: Order) -> bool:
        return order.seat in self.blocked and not (order in self.forced or order in self.unblocked)

    def visits_to(self, seat: int, *, but: int) -> list[Order]:
        aimed = [order for order in self.orders if seat in order.targets and order.seat != but]
        return [visit for visit in self._seen(aimed) if seat in visit.targets]

    def attack_of(self, order: Order) -> Attack:
        shared = order.ability == "gang_kill"
        return Attack(order.target, (order.seat,), order in self.forced, shared)

    def attack(self, attack: Attack) -> None:
        target, by = attack.seat, attack.by
        # In a round, the vote may have got there first.
        if not self.state.seats[target].alive:
            return
        if becomes := self.state.role(target).attacked_becomes:
            self.step.trace("activated", target, *by)
            self.step.change_role(target, becomes)
            return
        if attack.unstoppable:
            self.step.trace("unstoppable", target, *by)
        self.doom(Doom(target, "attack", by, not attack.unstoppable, shared=attack.shared))

    def doom(self, doom: Doom) -> None:
        if self.state.seats[doom.seat].alive and self._gets_through(doom):
            self._queue.append(doom)

    def protect(self, protection: Protect) -> None:
        """A shelter and hiding stop only attacks, where a shield stops other deaths too."""
        seat, by, how = protection.seat, protection.by, protection.how
        if how == "intercept":
            self._interceptors.setdefault(seat, []).append(by[0])
            self._reconsider()
            return
        if how in ("shelter", "hide"):
            self.guests.append((by[0], seat))
        # Being elsewhere is no protection, so it works for the macho and against a strongman.
        if how == "hide":
            self._hidden.add(seat)
        elif self.step.rely_on(seat, "macho"):
            self.step.trace("macho", seat, *by)
            return
        if how == "shield":
            self._shields.setdefault(seat, []).append(by)
        elif how != "guard":
            self._shelters.setdefault(seat, []).append(by)
        elif self.state.seats[by[0]].alive:
            self._guards.setdefault(seat, []).append(by[0])
        self.step.mark(seat, "protected")
        self._reconsider()

    def spare(self, seat: int, by: tuple[int, ...]) -> None:
        self.spared.setdefault(seat, by)
        self._reconsider()

    def afflict(self, seat: int, mark: Mark) -> None:
        """Tell a survivor what they will have to live with. Once, so as not to count visitors."""
        survives = self.state.seats[seat].alive and seat not in self.dying()
        if survives and (seat, mark) not in self.state.marks:
            self.step.mark(seat, mark)
            self.step.emit(events.Marked(only(seat), seat, mark))

    def only_robbed(self, seat: int) -> bool:
        """Whether a thief, and no other blocker, stopped this seat."""
        return seat in self.robbed and (seat, "blocked") not in self.state.marks

    def grieve(self, seat: int) -> None:
        for partner in self.state.partners(seat):
            if self.state.seats[partner].alive and partner not in (*self.dying(), *self.spared):
                self.doom(Doom(partner, "grief", (seat,), preventable=False))
                self.grieve(partner)

    def follow_the_dying(self) -> None:
        """Queue their lovers and their guests, and then the lovers and guests of those."""
        while self.state.lovers or self.guests:
            for seat in self.dying():
                self.grieve(seat)
            dying = self.dying()
            fallen = [pair for pair in self.guests if pair[0] in dying]
            if not fallen:
                return
            for hostess, guest in fallen:
                self.guests.remove((hostess, guest))
                self.doom(Doom(guest, "guest", (hostess,)))

    def struck(self) -> list[Doom]:
        """The attacks that will kill the very players they were aimed at."""
        return [doom for doom in self._queue if doom.cause == "attack" and not doom.passed]

    def dying(self) -> list[int]:
        """The death queue, each seat at its first place."""
        return list({doom.seat: None for doom in self._queue})

    def deaths(self) -> list[Kill]:
        """A bodyguard is nobody's guest or patient, whatever death he took from another."""
        return [
            Kill(doom.seat, "guarding", doom.passed[-1:])
            if doom.passed and doom.cause != "attack"
            else Kill(doom.seat, doom.cause, doom.by)
            for doom in self._queue
        ]

    def _reconsider(self) -> None:
        # Shields act on earlier and later attacks alike, so the stages work in any order.
        self._queue = [doom for doom in self._queue if self._gets_through(doom)]

    def _gets_through(self, doom: Doom) -> bool:
        if doom.seat in self._hidden and doom.cause == "attack":
            self.step.trace("missed_hider", doom.seat, *doom.by)
            return False
        while doom.preventable:
            if doom.seat in self._shields and (shields := self._cover(self._shields, doom)):
                self.step.trace("saved", doom.seat, *self._use_shield(doom.seat, shields[0]))
                return False
            if doom.cause == "attack" and self._withstands(doom):
                return False
            if self._interceptors and self._intercepted(doom):
                continue
            if doom.seat not in self._guards:
                break
            passed = (*doom.passed, doom.seat)
            guards = [
                guard
                for guard in self._guards[doom.seat]
                if guard not in passed and self._minds(guard, doom)
            ]
            if not guards:
                break
            self.step.trace("guarded", doom.seat, guards[0])
            if self.state.house.protection == "one":
                self._guards[doom.seat].remove(guards[0])
            doom.seat, doom.passed = guards[0], passed
        if doom.seat in self.spared:
            self.step.trace("saved", doom.seat, *self.spared[doom.seat])
        return doom.seat not in self.spared

    def _intercepted(self, doom: Doom) -> bool:
        """Moves an attack onto whoever stands in its maker's way, if anyone does."""
        if doom.cause != "attack" or not doom.by or self.state.works(doom.seat, "macho"):
            return False
        passed, waiting = (*doom.passed, doom.seat), self._interceptors.get(doom.by[0], [])
        for shield in waiting:
            if shield not in passed and self.state.seats[shield].alive:
                self.step.trace("guarded", doom.seat, shield)
                if self.state.house.protection == "one":
                    waiting.remove(shield)
                doom.seat, doom.passed = shield, passed
                return True
        return False

    def _minds(self, protector: int, doom: Doom) -> bool:
        return not (doom.shared and (protector, doom.seat) in self.personal_cover)

    def _cover(self, among: dict[int, list[tuple[int, ...]]], doom: Doom) -> list[tuple[int, ...]]:
        """Those who protect its seat, and against such a death."""
        return [by for by in among.get(doom.seat, ()) if not by or self._minds(by[0], doom)]

    def _use_shield(self, seat: int, by: tuple[int, ...]) -> tuple[int, ...]:
        if self.state.house.protection == "one":
            self._shields[seat].remove(by)
        return by

    def _withstands(self, doom: Doom) -> bool:
        seat = doom.seat
        if seat in self._shelters and (shelters := self._cover(self._shelters, doom)):
            self.step.trace("saved", seat, *shelters[0])
            return True
        if seat in self.robbed:
            return False
        role = self.state.role(seat)
        if role.immune:
            self.step.trace("immune", seat)
            return True
        times = role.bulletproof
        if not (times and self.step.rely_on(seat, "bulletproof")):
            return False
        if times != "always":
            tonight = sum(dent.seat == seat for dent in self._dents)
            if tonight + len(self.state.seats[seat].under("dent")) >= times:
                return False
            self._dents.append(doom)
        self.step.trace("bulletproof", seat, *doom.by)
        return True
