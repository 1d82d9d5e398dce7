"""What every kind of bot does on its turn."""

from collections.abc import Sequence
from typing import ClassVar

from rules_engine.abilities import GANG_KILL, SLEEP
from rules_engine.bots.sight import Sight
from rules_engine.bots.talk import Claim
from rules_engine.game.commands import Act, Vote
from rules_engine.offers import Offer

# For an order that needs words.
NOTE = "Greetings from a bot."


class Bot:
    id: ClassVar[str]
    name: ClassVar[str]
    # How it plays, for the label on every estimate.
    manner: ClassVar[str]
    # How often the table goes round before a deadline.
    turns: ClassVar[int] = 1
    # Whether the table waits for claims before it votes.
    talks: ClassVar[bool] = False

    def claim(self, sight: Sight) -> Claim | None:
        return None

    def vote(self, sight: Sight) -> Vote | None:
        raise NotImplementedError

    def use(self, sight: Sight, offer: Offer) -> Act | None:
        raise NotImplementedError

    def orders(self, sight: Sight) -> list[Act]:
        """Of several powers it tries each first as often, in case only one can be used."""
        held = [
            offer
            for offer in sight.offers
            if offer.ability != SLEEP
            and not offer.optional
            and (offer.timing != "day" or offer.ability in sight.abilities)
        ]
        if len(held) > 1:
            first = sight.dice.below("first power", len(held))
            held = held[first:] + held[:first]
        return [act for offer in held if (act := self.use(sight, offer))]


def aim(sight: Sight, offer: Offer, *wishes: Sequence[int]) -> Act | None:
    """An order with targets from the first of `wishes` that has any left; None if too few."""
    # A gang's members must name the same victim, even where they cannot talk.
    dice = sight.lot if offer.ability == GANG_KILL else sight.dice
    targets: list[int] = []
    for wish in (*wishes, () if offer.may_pass or offer.timing == "day" else offer.targets):
        among = [seat for seat in wish if seat in offer.targets and seat not in targets]
        while among and len(targets) < offer.picks:
            targets.append(among.pop(dice.below(f"{offer.ability} {len(targets)}", len(among))))
    if len(targets) < offer.picks:
        return None
    text = dice.pick(offer.ability, offer.choices) if offer.choices else NOTE[: offer.text_limit]
    return Act(sight.seat, offer.ability, tuple(targets), text=text)
