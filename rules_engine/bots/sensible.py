"""A bot that claims, follows results and, as mafia, lies a little."""

from rules_engine.abilities import GANG_KILL
from rules_engine.abilities.last_shot import LAST_SHOT
from rules_engine.bots import clues, reads
from rules_engine.bots.aims import Aiming, in_danger, most, team_kill
from rules_engine.bots.base import Bot, aim
from rules_engine.bots.sight import Sight
from rules_engine.bots.talk import Claim
from rules_engine.game.commands import Act, Vote
from rules_engine.game.votings import VOTINGS
from rules_engine.offers import Offer

COUNTERCLAIM_PERCENT = 50
# How often a first vote among equal suspects goes its own way, and not by the table's lot.
HUNCH_PERCENT = 30
# On how many days a jester or a lyncher makes up a result.
BLUFF_PERCENT = 30
# Cleared players who make a claim worth its risk.
ENOUGH_CLEARED = 2
# The day on which everyone claims, so that results have something to contradict.
MASS_CLAIM_DAY = 3


class SensibleBot(Bot):
    id = "sensible"
    name = "Sensible bots"
    manner = (
        "The town claim when they find mafia, when about to be voted out, and on Day 3. They vote"
        " by results and protect those who claim. The mafia spare each other, kill claimed power"
        " roles, claim to have no power, and answer half of all accusations with a counterclaim."
        " Nobody reads tone or votes."
    )
    turns = 2
    talks = True

    def claim(self, sight: Sight) -> Claim | None:
        if not sight.may_claim:
            return None
        if sight.is_town:
            return _town_claim(sight)
        return _bluff(sight) or _counterclaim(sight) or _cover(sight)

    def vote(self, sight: Sight) -> Vote | None:
        ballot, tally = sight.ballot, sight.tally
        if ballot is None or tally is None or (ballot.cast and ballot.final):
            return None
        if ballot.settles:
            # It agrees to anything but its own card, which as town it knows to be wrong.
            agreed = [wagon.target for wagon in tally.wagons if wagon.target != sight.seat]
            accused = agreed[0] if agreed else None
            return None if accused in ballot.cast else Vote(sight.seat, accused)
        seats = [seat for seat in ballot.candidates if seat is not None]
        if VOTINGS[tally.voting].elects:
            wanted = most(seats, reads.scores(sight), -1)
        elif sight.wants_the_vote and sight.seat in seats:
            wanted = [sight.seat]
        else:
            wanted = most([s for s in seats if s not in sight.friends], reads.scores(sight))
        if not wanted:
            return None
        wagons = [wagon.target for wagon in tally.wagons if wagon.target in wanted]
        if wagons and (ballot.cast or ballot.final):
            chosen = wagons[0]
        elif tally.secret or not sight.dice.chance("hunch", HUNCH_PERCENT):
            # A town that simply joined the first wagon would be led by the mafia.
            chosen = min(wanted, key=lambda seat: sight.lot.below(str(seat), 2**32))
        else:
            chosen = sight.dice.pick("vote", wanted)
        return None if chosen in ballot.cast else Vote(sight.seat, chosen)

    def use(self, sight: Sight, offer: Offer) -> Act | None:
        if offer.ability == GANG_KILL:
            return team_kill(sight, offer)
        if _has_sent(sight, offer):
            return None
        if not offer.picks:
            wanted = in_danger(sight) or sight.phase.number > 1
            return aim(sight, offer) if wanted and offer.timing != "house" else None
        order = Aiming(sight, offer).order()
        # Everyone waits for a last shot, so it says when it takes none.
        return order or (Act(sight.seat, LAST_SHOT) if offer.ability == LAST_SHOT else None)


def _has_sent(sight: Sight, offer: Offer) -> bool:
    """Whether an order for this offer would replace one of its own."""
    return any(
        order.ability == offer.ability or (offer.either_or and order.ability != GANG_KILL)
        for order in sight.view.orders
        if order.seat == sight.seat
    )


def _must_claim(sight: Sight) -> bool:
    rules = sight.open_rules
    if in_danger(sight):
        return True
    if not rules or sight.phase.number < MASS_CLAIM_DAY:
        return False
    return any(role.powers and rules.is_town(id_) for id_, role in rules.roles.items())


def _town_claim(sight: Sight) -> Claim | None:
    own, found = sight.claims.get(sight.seat), reads.findings(sight)
    public = reads.shown(sight) if found else {}
    told = dict(own.verdicts) if own else {}
    news = [
        (seat, guilty)
        for seat, guilty in found.items()
        if seat not in told and seat not in public and seat != sight.seat
    ]
    # Masons vouch for each other when they claim, but that is no reason to claim.
    vouched = [(seat, False) for seat in sight.masons if seat not in told and seat in sight.living]
    power = bool(sight.abilities or sight.masons)
    leans = tuple(
        (seat, guilty)
        for seat, guilty in clues.leans(sight).items()
        if seat in sight.living and seat not in found and not (own and (seat, guilty) in own.leans)
    )
    claim = Claim(sight.seat, sight.card.role, power, (*news, *vouched), leans)
    if own:
        return claim if news or leans else None
    alive = [guilty for seat, guilty in news if seat in sight.living]
    rivals = (other for other in sight.claims.values() if other.seat not in sight.friends)
    copied = claim.power and any(other.role.casefold() == claim.role.casefold() for other in rivals)
    worth_it = any(alive) or len(alive) >= ENOUGH_CLEARED or copied or _must_claim(sight)
    return claim if worth_it else None


def _counterclaim(sight: Sight) -> Claim | None:
    team = (c for c in sight.claims.values() if c.seat in sight.friends and c.seat in sight.living)
    if sight.seat in sight.claims or any(claim.power for claim in team):
        return None
    for claim in sight.claims.values():
        accused = (sight.seat, True) in claim.verdicts and claim.seat in sight.living
        if accused and sight.dice.chance("counterclaim", COUNTERCLAIM_PERCENT):
            return Claim(sight.seat, claim.role, claim.power, ((claim.seat, True),))
    return None


def _cover(sight: Sight) -> Claim | None:
    """It claims a plain role whenever a town player would have to claim."""
    if sight.seat in sight.claims or not _must_claim(sight):
        return None
    rules = sight.open_rules
    roles = rules.roles.items() if rules else ()
    plain = (role.name for _, role in roles if role.vanilla and role.side == "town")
    return Claim(sight.seat, next(plain, "Vanilla"), power=False)


def _bluff(sight: Sight) -> Claim | None:
    """A lyncher makes up a result on its target. A jester makes up one that a flip disproves."""
    if sight.seat in sight.claims or not (sight.quarry or sight.wants_the_vote):
        return None
    cleared = [seat for seat, guilty in reads.shown(sight).items() if not guilty]
    named = [seat for seat in sight.quarry if seat in sight.living] if sight.quarry else cleared
    if not (named and sight.last_night and sight.dice.chance("bluff", BLUFF_PERCENT)):
        return None
    return Claim(sight.seat, "Cop", verdicts=((named[0], True),))
