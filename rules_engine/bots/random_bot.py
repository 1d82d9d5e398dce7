"""The play that the exact odds assume."""

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.abilities.last_shot import LAST_SHOT
from rules_engine.bots.base import Bot, aim
from rules_engine.bots.sight import Sight
from rules_engine.game.commands import Act, Vote
from rules_engine.offers import Offer

# A power that works by day would otherwise always be spent on Day 1.
DAY_POWER_PERCENT = 30


class RandomBot(Bot):
    id = "random"
    name = "Random bots"
    manner = (
        "Each day they all vote for one living player, drawn by lot. The mafia kill anyone outside"
        " their team, every power gets a random target, and nobody claims or heeds a result."
    )

    def vote(self, sight: Sight) -> Vote | None:
        ballot = sight.ballot
        if ballot is None or ballot.cast or not ballot.candidates:
            return None
        chosen: int | None = sight.lot.pick("vote", sight.living)
        if chosen not in ballot.candidates:
            if chosen == sight.seat and not ballot.tiebreak:
                return None
            chosen = sight.lot.pick("second choice", ballot.candidates)
        return Vote(sight.seat, chosen)

    def use(self, sight: Sight, offer: Offer) -> Act | None:
        if offer.timing == "house" and offer.ability != LAST_SHOT:
            return None
        at_once = offer.timing == "day" and not ABILITIES[offer.ability].standing
        if at_once and not sight.dice.chance(offer.ability, DAY_POWER_PERCENT):
            return None
        if offer.ability == GANG_KILL:
            return aim(sight, offer, [seat for seat in offer.targets if seat not in sight.friends])
        return aim(sight, offer, offer.targets)
