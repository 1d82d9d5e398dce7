"""Whom a sensible bot aims a power at, going by what the power is good for."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import cached_property

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.abilities.purposes import Purpose
from rules_engine.bots import reads
from rules_engine.bots.base import aim
from rules_engine.bots.sight import Sight
from rules_engine.game.commands import Act
from rules_engine.game.state import Order
from rules_engine.offers import Offer

# How often it uses a power on itself that has few shots, while nobody knows its role.
SELF_PERCENT = 50
# Marked players who are worth a night without a new mark.
ENOUGH_PRIMED = 2

# Groups of seats, the best first.
Wishes = list[list[int]]


def threats(sight: Sight) -> Wishes:
    """Whom an enemy of the town wants gone."""
    others = [seat for seat in sight.living if seat not in sight.friends]
    powers = [claim for claim in sight.claims.values() if claim.power and claim.seat in others]
    trust = reads.suspicion(sight, reads.shown(sight))
    return [
        [claim.seat for claim in powers if claim.verdicts or claim.leans],
        [claim.seat for claim in powers],
        [seat for seat in others if trust[seat] < 0],
        others,
    ]


def most(seats: Sequence[int], scores: Counter[int], sign: int = 1) -> list[int]:
    best = max((sign * scores[seat] for seat in seats), default=0)
    return [seat for seat in seats if sign * scores[seat] == best]


def at_stake(sight: Sight) -> int | None:
    """Whom the vote is close to putting out."""
    tally = sight.tally if sight.sees_votes else None
    if not (tally and tally.wagons):
        return None
    leading = tally.wagons[0]
    return leading.target if leading.weight >= max(2, tally.majority - 2) else None


def in_danger(sight: Sight) -> bool:
    return at_stake(sight) in (sight.seat, *sight.masons)


class Aiming:
    """One bot's choice for one offer."""

    def __init__(self, sight: Sight, offer: Offer) -> None:
        self.sight, self.offer = sight, offer
        self.ability = ABILITIES[offer.ability]
        self.others = [seat for seat in offer.targets if seat not in sight.friends]

    def order(self) -> Act | None:
        sight, offer = self.sight, self.offer
        if offer.on_self:
            return aim(sight, offer, offer.targets if self._wants_it() else ())
        wishes = _WISHES.get(self.ability.purpose, Aiming.hinder)(self)
        unfit = self._unfit()
        fitting = _without(wishes, unfit) if unfit else []
        return aim(sight, offer, *fitting, *wishes)

    @cached_property
    def scores(self) -> Counter[int]:
        return reads.scores(self.sight)

    @property
    def suspects(self) -> list[int]:
        return [seat for seat in most(self.others, self.scores) if self.scores[seat] > 0]

    @property
    def accused(self) -> list[int]:
        return [seat for seat in self.others if self.scores[seat] >= reads.ACCUSED]

    @property
    def unknown(self) -> list[int]:
        return [seat for seat in self.others if self.scores[seat] >= 0]

    @property
    def untried(self) -> list[int]:
        tried = {target for id_, target in self.sight.past_orders if id_ == self.ability.id}
        return [seat for seat in self.others if seat not in tried]

    @property
    def victims(self) -> list[int]:
        """Of its team's kill tonight."""
        return [seat for kill in self.sight.view.kills for seat in kill.targets]

    @property
    def likely_victims(self) -> Wishes:
        return [[s for s in wish if self.scores[s] <= 0] for wish in threats(self.sight)]

    def learn(self) -> Wishes:
        checked = {result.target for result in self.sight.card.results}
        open_ = [seat for seat in self.others if abs(self.scores[seat]) < reads.CERTAIN]
        fresh = [seat for seat in open_ if seat not in checked]
        return [[seat for seat in fresh if self.scores[seat] >= 0], fresh, self.others]

    def look_out(self) -> Wishes:
        return [*self.likely_victims, self.others]

    def protect(self) -> Wishes:
        sight = self.sight
        if not sight.is_town:
            # Such as a jail, which would keep a teammate from the kill.
            blocks = self.ability.stage == "block" and not self.ability.steers
            return self.hinder() if blocks else self.help()
        exposed = [sight.seat] if sight.seat in sight.claims else []
        return [exposed, *self.likely_victims[1:], self.others]

    def kill(self) -> Wishes:
        sight = self.sight
        if self.offer.timing == "day":
            must_guess = in_danger(sight) or self.ability.standing
            if sight.is_town:
                return [self.accused, most(self.others, self.scores) if must_guess else []]
            return threats(sight) if must_guess else threats(sight)[:2]
        if not sight.is_town:
            return [*_without(self.hinder(), _survivors(sight)), self.others]
        # A blind shot mostly hits town, unless it is of a kind that cannot.
        return self.hinder() if self.ability.essential else [self.suspects]

    def hinder(self) -> Wishes:
        if self.sight.is_town:
            return [self.suspects, self.unknown, self.others]
        return _without(threats(self.sight), self.victims)

    def help(self) -> Wishes:
        friends = sorted(self.sight.friends)
        return [friends, most(self.others, self.scores, -1), self.others]

    def enlist(self) -> Wishes:
        living_on = [seat for seat in self.untried if seat not in self.victims]
        return [[seat for seat in living_on if self.scores[seat] < reads.ACCUSED], living_on]

    def hide(self) -> Wishes:
        # If an enemy is fatal to visit, each night that it survives clears somebody.
        weak = (power := self.sight.power(self.ability.id)) and power.weak
        return [[s for s in self.untried if self.scores[s] == 0]] if weak else self.hinder()

    def swap(self) -> Wishes:
        sight = self.sight
        if sight.is_town:
            return [self.likely_victims[1][:1], *self.hinder()]
        # Whoever checks the teammate finds a town player.
        friends = [seat for seat in self.offer.targets if seat in sight.friends]
        return [friends[:1], self.hinder()[-1]]

    def smear(self) -> Wishes:
        return [[seat for seat in self.unknown if seat not in self.victims], self.others]

    def cover_up(self) -> Wishes:
        return [self.victims, *threats(self.sight)]

    def accuse(self) -> Wishes:
        sight = self.sight
        if not sight.is_town:
            in_trouble = any(reads.is_accused(sight, friend) for friend in sight.friends)
            return threats(sight) if in_trouble or at_stake(sight) in sight.friends else []
        return [self.accused, *self.hinder()] if self.accused else []

    def spare(self) -> Wishes:
        sight = self.sight
        if self.offer.timing != "day":
            return self.help()
        seat = at_stake(sight)
        if seat is None:
            return []
        is_ally = seat in sight.friends or (sight.is_town and self.scores[seat] <= -reads.ACCUSED)
        return [[seat]] if is_ally else []

    def prime(self) -> Wishes:
        return [] if self.offer.either_or and self._is_primed() else [self.untried]

    def _is_primed(self) -> bool:
        sight = self.sight
        marked = {seat for id_, seat in sight.past_orders if ABILITIES[id_].purpose == "prime"}
        unmarked = set(sight.living) - marked - sight.friends
        alive = len(marked.intersection(sight.living))
        return alive >= ENOUGH_PRIMED or alive >= max(1, len(unmarked))

    def _wants_it(self) -> bool:
        sight, purpose = self.sight, self.ability.purpose
        if purpose == "set_off":
            return self._is_primed()
        if purpose == "burden" or (purpose == "disguise" and sight.is_town):
            return False
        is_free = self.offer.shots_left is None and not self.offer.either_or
        exposed = sight.seat in sight.claims
        return is_free or exposed or sight.dice.chance(self.ability.id, SELF_PERCENT)

    def _unfit(self) -> set[int]:
        """Those on whom, by their own claims, a Simple or a Complex power would fail."""
        power = self.sight.power(self.ability.id)
        if not (power and power.needs):
            return set()
        return {c.seat for c in self.sight.claims.values() if c.power != (power.needs == "power")}


_WISHES: dict[Purpose, Callable[[Aiming], Wishes]] = {
    "learn": Aiming.learn,
    "look_out": Aiming.look_out,
    "protect": Aiming.protect,
    "kill": Aiming.kill,
    "hinder": Aiming.hinder,
    "help": Aiming.help,
    "enlist": Aiming.enlist,
    "hide": Aiming.hide,
    "swap": Aiming.swap,
    "smear": Aiming.smear,
    "cover_up": Aiming.cover_up,
    "accuse": Aiming.accuse,
    "spare": Aiming.spare,
    "prime": Aiming.prime,
}


def _survivors(sight: Sight) -> set[int]:
    """Those whom it has attacked in vain. They may have a vest, or a doctor who will come again."""
    return {seat for id_, seat in sight.past_orders if ABILITIES[id_].purpose == "kill"}


def _without(wishes: Wishes, seats: Collection[int]) -> Wishes:
    return [[seat for seat in wish if seat not in seats] for wish in wishes]


def _is_silent(sight: Sight, sent: list[Order]) -> bool:
    return all(order.seat != sight.seat for order in sent)


def team_kill(sight: Sight, offer: Offer) -> Act | None:
    """It goes along with the teammate who spoke last, unless it knows better."""
    sent = [order for order in sight.view.orders if order.ability == GANG_KILL]
    tough = _survivors(sight)
    if not sent or (tough.intersection(sent[-1].targets) and _is_silent(sight, sent)):
        return aim(sight, offer, *_without(threats(sight), tough), *threats(sight))
    last, role = sent[-1], sight.role
    # A ninja or a strongman offers to carry it out, unless someone has been named for that.
    volunteers = (role.ninja or role.strongman) and _is_silent(sight, sent)
    stands = any(kill.targets == last.targets for kill in sight.view.kills)
    if stands and not (volunteers and last.targets and last.carrier is None):
        return None
    allowed = all(seat in offer.targets for seat in last.targets)
    return Act(sight.seat, GANG_KILL, last.targets) if allowed else None
