"""Whole games with a bot in every seat."""

from collections.abc import Iterator

from rules_engine.abilities import ABILITIES, GANG_KILL, SLEEP
from rules_engine.bots.base import Bot
from rules_engine.bots.dice import Dice
from rules_engine.bots.sight import Sight
from rules_engine.bots.talk import Claim
from rules_engine.engine import step
from rules_engine.game.commands import Act, Command, Expire, SetEndings, Spoke
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import State
from rules_engine.night.orders import is_ready
from rules_engine.offers import unsent_offers
from rules_engine.speech import why_silent


def speaking_order(state: State, seed: str) -> list[int]:
    """Round the table from a seat that changes with each phase."""
    first = Dice(f"{seed}|{state.phase}").below("first to speak", len(state.seats))
    return [*range(first, len(state.seats)), *range(first)]


def turning_in(state: State, seat: int) -> list[Act]:
    """What a bot that has played still sends, so that a night need not wait for it."""
    if not ABILITIES[SLEEP].granted(state, seat) or is_ready(state, seat):
        return holding_fire(state, seat)
    return [*_passes(state, seat), Act(seat, SLEEP)]


def holding_fire(state: State, seat: int) -> list[Act]:
    """Where no order means a random target, a bot that has played passes with the rest."""
    return _passes(state, seat) if state.house.unsent == "random" else []


def _passes(state: State, seat: int) -> list[Act]:
    unused = [o for o in unsent_offers(state, seat) if o.may_pass and o.ability != GANG_KILL]
    return [Act(seat, offer.ability) for offer in unused]


class BotTable:
    def __init__(self, state: State, bot: Bot, seed: str) -> None:
        self.state = state
        self.bot = bot
        self.seed = seed
        self.said: list[Claim] = []
        self._governors = [
            number
            for number, seat in enumerate(state.seats)
            if any(p.by_day and ABILITIES[p.ability].purpose == "spare" for p in seat.powers)
        ]

    def play(self) -> Iterator[State]:
        """The game as each phase or vote opens. Afterwards `state` has an ending."""
        if self.state.house.endings == "host":
            # Bots have no host, so their game ends where one would be told to end it.
            self._send(SetEndings(automatic=True))
        while not self.state.ending:
            yield self.state
            vote = self._vote()
            order = speaking_order(self.state, self.seed)
            if self.state.house.autokill_days:
                for seat in order:
                    if not why_silent(self.state, seat):
                        self._send(Spoke(seat))
            if self.bot.talks and self.state.phase.has_votes:
                self._hear_claims(order)
            for seat in order * (self.bot.turns if self.state.phase.has_votes else 1):
                if self._vote() == vote:
                    self._take_turn(seat)
            if self._vote() == vote:
                self._send(Expire())

    def _vote(self) -> object:
        state = self.state
        return state.phases_begun, state.voting, state.tied, state.ending, state.wait, state.arena

    def _take_turn(self, seat: int) -> None:
        sight, before, vote = self._sight(seat), self.state, self._vote()
        if not (sight.offers or sight.ballot):
            return
        if claim := self.bot.claim(sight):
            self.said.append(claim)
        for order in self.bot.orders(sight):
            if self._vote() == vote:
                self._send(order)
        for order in holding_fire(self.state, seat) if self._vote() == vote else ():
            self._send(order)
        if claim or self.state is not before:
            sight = self._sight(seat)
        if self._vote() == vote and (ballot := self.bot.vote(sight)):
            self._send(ballot)
            # Nobody is hammered without the chance to claim.
            if self.bot.talks and ballot.target is not None and self._vote() == vote:
                on_them = sum(target == ballot.target for _, target in self.state.votes)
                if on_them > 1 and all(said.seat != ballot.target for said in self.said):
                    self._speak(ballot.target)
                if on_them > 1:
                    self._hear_pardons(vote)

    def _hear_pardons(self, vote: object) -> None:
        """A governor watches every wagon, and not only those that stand at its own turn."""
        for seat in self._governors:
            for order in self.bot.orders(self._sight(seat)) if self._vote() == vote else ():
                self._send(order)

    def _hear_claims(self, order: list[int]) -> None:
        """A second round answers the first."""
        if [seat for seat in order if self._speak(seat)]:
            for seat in order:
                self._speak(seat)

    def _speak(self, seat: int) -> bool:
        claim = self.bot.claim(self._sight(seat)) if self.state.seats[seat].alive else None
        if claim:
            self.said.append(claim)
        return claim is not None

    def _sight(self, seat: int) -> Sight:
        return Sight(self.state, seat, tuple(self.said), self.seed)

    def _send(self, command: Command) -> None:
        outcome = step(self.state, command)
        # One order can rule out the next, as when a day shot kills its target.
        if not isinstance(outcome, Refusal):
            self.state = outcome.state
