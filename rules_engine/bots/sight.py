"""All that a bot is given. It is the only part of the bots that touches the state."""

from collections.abc import Sequence
from functools import cached_property

from rules_engine.ballots import Ballot, ballot, is_hidden
from rules_engine.bots.dice import Dice
from rules_engine.bots.talk import Claim, standing
from rules_engine.day.voters import extra_votes
from rules_engine.game.state import Phase, State
from rules_engine.offers import Offer, offers
from rules_engine.phases import first_phase
from rules_engine.rules.ruleset import Ruleset
from rules_engine.speech import emoji_only, why_silent
from rules_engine.text.cards import Card, seat_card
from rules_engine.views import SeatView, Tally, View, seat_views, tally, view


class Sight:
    """One seat's view and the public talk. A view is costly, so its parts come when asked for."""

    def __init__(self, state: State, seat: int, said: Sequence[Claim], seed: str) -> None:
        self._state = state
        self._said = said
        self.seat = seat
        # Every bot throws the lot alike, which lets them agree without a word.
        self.lot = Dice(f"{seed}|{state.phase}|{state.voting}")
        self.dice = Dice(f"{self.lot.label}|{seat}")

    @cached_property
    def view(self) -> View:
        return view(self._state, self.seat)

    @cached_property
    def seats(self) -> tuple[SeatView, ...]:
        return seat_views(self._state, self.seat)

    @cached_property
    def tally(self) -> Tally | None:
        return tally(self._state, is_host=False)

    @cached_property
    def card(self) -> Card:
        return seat_card(self._state, self.seat)

    @cached_property
    def ballot(self) -> Ballot | None:
        return ballot(self._state, self.seat)

    @cached_property
    def offers(self) -> list[Offer]:
        return offers(self._state, self.seat)

    @cached_property
    def living(self) -> list[int]:
        return self._state.living

    @property
    def phase(self) -> Phase:
        return self._state.phase

    @property
    def may_claim(self) -> bool:
        state, seat = self._state, self.seat
        voting = state.phase.has_votes and not state.ending
        return voting and not (why_silent(state, seat) or emoji_only(state, seat))

    @property
    def sees_votes(self) -> bool:
        """Whether its tally has any, which is far cheaper to ask than the tally."""
        state = self._state
        named = any(target is not None for target in extra_votes(state).values())
        return named or bool(state.votes and not is_hidden(state))

    @property
    def quiet_orders(self) -> list[tuple[str, int]]:
        """By day: the ability and target of each of its own orders on a night when nobody died."""
        state = self._state
        uses = state.seats[self.seat].uses
        if not uses or state.phase.kind != "day":
            return []
        deadly = {state.seats[seat].died_in for seat in state.deaths}
        return [
            (use.ability, use.targets[0])
            for use in uses
            if use.targets
            and use.phase.kind == "night"
            and state.phases_begun - 1 - 2 * (self.last_night - use.phase.number) not in deadly
        ]

    @property
    def open_rules(self) -> Ruleset | None:
        """The roles that the setup can deal, unless their list is secret."""
        return None if self._state.house.role_list == "secret" else self._state.rules

    @property
    def last_night(self) -> int:
        """By day, the number of the night before."""
        opened_at_night = first_phase(self._state.house).kind == "night"
        return self._state.phase.number - (not opened_at_night)

    @cached_property
    def abilities(self) -> frozenset[str]:
        """Those on its card. Some rules also offer a bomb to players who hold none."""
        return frozenset(power.ability for power in self._state.seats[self.seat].powers)

    @cached_property
    def claims(self) -> dict[int, Claim]:
        return standing(self._said)

    @cached_property
    def friends(self) -> frozenset[int]:
        """Itself, and those whom its card says that it wins with."""
        teammates = (seat for seat, _ in self.card.teammates)
        return frozenset((self.seat, *self.card.lovers, *self.masons, *teammates))

    @property
    def masons(self) -> list[int]:
        """Those in its chats whom it is told are on its side."""
        return [seat for _, seat, side in self.card.neighbors if side == self.card.side]
