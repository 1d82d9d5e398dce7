"""All that a bot is given. It is the only part of the bots that touches the state."""

from collections.abc import Sequence
from functools import cached_property

from rules_engine.abilities import GANG_KILL
from rules_engine.ballots import Ballot, ballot, is_hidden
from rules_engine.bots.dice import Dice
from rules_engine.bots.talk import Claim, standing
from rules_engine.day.voters import extra_votes
from rules_engine.game.state import LYNCHER_TARGET, Phase, State, Use
from rules_engine.offers import Offer, offers
from rules_engine.phases import first_phase
from rules_engine.rules.roles import Power, Role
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

    @cached_property
    def _uses(self) -> list[Use]:
        """Without what a false card's orders really did."""
        uses = self._state.seats[self.seat].uses
        known = self.abilities | {GANG_KILL}
        return [use for use in uses if use.targets and use.ability in known]

    @property
    def past_orders(self) -> list[tuple[str, int]]:
        """The ability and target of each order that it has sent, whatever came of it."""
        return [(use.ability, use.targets[0]) for use in self._uses]

    @property
    def quiet_orders(self) -> list[tuple[str, int]]:
        """By day: those of its past orders that were for a night when nobody died."""
        state = self._state
        if not self._uses or state.phase.kind != "day":
            return []
        deadly = {state.seats[seat].died_in for seat in state.deaths}
        return [
            (use.ability, use.targets[0])
            for use in self._uses
            if use.phase.kind == "night"
            and state.phases_begun - 1 - 2 * (self.last_night - use.phase.number) not in deadly
        ]

    @property
    def open_rules(self) -> Ruleset | None:
        """The roles that the players were told of, unless their list is secret."""
        return None if self._state.house.role_list == "secret" else self._state.rules.announced

    @property
    def role(self) -> Role:
        """The role on its card, which may be false."""
        return self._state.rules.roles[self._state.card(self.seat)]

    @property
    def is_town(self) -> bool:
        return self.card.side_kind == "town"

    @property
    def wants_the_vote(self) -> bool:
        """Whether its card says that it wins by being voted out."""
        win = self._state.rules.sides[self._state.card_side(self.seat)].win
        return win in ("eliminated", "eliminated_alone") or self.role.wins_if_eliminated

    @property
    def quarry(self) -> list[int]:
        """Whom its card tells it to get voted out."""
        return [result.target for result in self.card.results if result.ability == LYNCHER_TARGET]

    def power(self, ability: str) -> Power | None:
        """As its card has it."""
        return self._state.seats[self.seat].power(ability)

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
