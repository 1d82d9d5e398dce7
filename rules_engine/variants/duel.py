"""Two players and three cards. A vote for nobody accuses the card that lies face down."""

from collections.abc import Iterator, Sequence

from rules_engine.endings import side_wins
from rules_engine.game.commands import ChangeRole, Modkill, Repair, Revive
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import Ending, State
from rules_engine.game.step import Step
from rules_engine.game.votings import Voting
from rules_engine.moments import Variant
from rules_engine.phases import finish
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.words import duration


class Duel(Variant):
    id = "duel"
    one_vote = True
    no_rulings = Refusal.NOT_IN_A_DUEL
    brings_rules = {"extra_hand": True}
    clashes = {"rounds": "a duel is a single day"}
    voting = (
        "duel",
        Voting(
            "Accusation",
            "One of the three cards is the mafia.",
            "The game ends when you both accuse the same player, or the hidden card.",
            eliminates=False,
            always_open=True,
            self_votes=True,
            nobody_votes=True,
            ends_on_agreement=True,
        ),
    )
    nobody = "The hidden card"

    def deck_faults(self, rules: Ruleset, deck: Sequence[str]) -> Iterator[str]:
        mafia = sum(bool(rules.gangs[role_id]) for role_id in deck)
        if (len(deck), mafia, sum(map(rules.is_town, deck))) != (3, 1, 2):
            yield "a duel needs two players and three cards: one mafia and two town"

    def opens_the_day(self, state: State) -> bool:
        return True

    def on_vote(self, step: Step) -> None:
        state, rules = step.state, step.state.rules
        accused = {target for _, target in state.votes}
        if len(state.votes) < len(state.seats) or len(accused) > 1:
            return
        cards: dict[int | None, str] = {n: seat.role for n, seat in enumerate(state.seats)}
        cards[None] = state.unseen or ""
        caught = bool(rules.gangs[cards[accused.pop()]])
        winner = next(role for role in cards.values() if rules.is_town(role) == caught)
        finish(step, side_wins(state, rules.roles[winner].side))

    def on_deadline(self, step: Step) -> None:
        finish(step, Ending("draw"))

    def refuse_repair(self, state: State, repair: Repair) -> Refusal | None:
        return self.no_rulings if isinstance(repair, Modkill | Revive | ChangeRole) else None

    def goal(self, rules: Ruleset, role_id: str) -> str:
        if rules.is_town(role_id):
            return "You win if the card that you both accuse is the mafia."
        return "You win if the card that you both accuse is not the mafia."

    def card_lines(self, rules: Ruleset, role_id: str) -> Iterator[str]:
        if rules.gangs[role_id]:
            yield "You hold the only mafia card. Talk the other player into accusing another card."
        else:
            yield (
                "The mafia is either the other player or the hidden card."
                " Work out which, and agree."
            )

    def rulebook(self, house: HouseRules) -> tuple[str, list[str]]:
        return "The duel", list(_rules(house))


def _rules(house: HouseRules) -> Iterator[str]:
    yield (
        "There are two players and three cards: one mafia and two town. Each player holds one,"
        " and the third is hidden."
    )
    yield f"The duel is a single day of {duration(house.hours('day', 1))}. No role has a power."
    yield (
        "Vote to accuse the other player, yourself or the hidden card. Accusations are open, and"
        " you can change yours."
    )
    yield "The game ends as soon as you both accuse the same card."
    yield (
        "If that card is the mafia, the town wins. If not, the mafia wins; and if the mafia was"
        " the hidden card, you both lose."
    )
    yield "If you have not agreed by the deadline, it is a draw, and nobody wins."
