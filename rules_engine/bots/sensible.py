"""A bot that claims, follows results and, as mafia, lies a little."""

from collections import Counter
from collections.abc import Sequence

from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.bots import clues, reads
from rules_engine.bots.base import Bot, aim
from rules_engine.bots.sight import Sight
from rules_engine.bots.talk import Claim
from rules_engine.game.commands import Act, Vote
from rules_engine.game.state import Order
from rules_engine.game.votings import VOTINGS
from rules_engine.offers import Offer

COUNTERCLAIM_PERCENT = 50
# How often a first vote among equal suspects goes its own way, and not by the table's lot.
HUNCH_PERCENT = 30
# How often it uses a power that has no target.
SELF_PERCENT = 50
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
        return _town_claim(sight) if _is_town(sight) else _counterclaim(sight) or _cover(sight)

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
            wanted = _most(seats, _scores(sight), -1)
        else:
            wanted = _most([s for s in seats if s not in sight.friends], _scores(sight))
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
            return _team_kill(sight, offer)
        if any(order.seat == sight.seat for order in _sent(sight, offer)):
            return None
        if not offer.picks:
            wanted = _in_danger(sight) or sight.phase.number > 1
            return aim(sight, offer) if wanted and offer.timing != "house" else None
        if offer.on_self:
            # Such as leaving town, which is worth most once the mafia know whom to kill.
            wanted = sight.seat in sight.claims or sight.dice.chance(offer.ability, SELF_PERCENT)
            return aim(sight, offer, offer.targets if wanted else ())
        scores = _scores(sight)
        others = [seat for seat in offer.targets if seat not in sight.friends]
        if offer.timing == "day":
            sure = [seat for seat in others if scores[seat] >= reads.ACCUSED]
            must_guess = _in_danger(sight) or ABILITIES[offer.ability].standing
            return aim(sight, offer, sure, _most(others, scores) if must_guess else ())
        return aim(sight, offer, *_wishes(sight, offer, others, scores))


def _is_town(sight: Sight) -> bool:
    return sight.card.side_kind == "town"


def _sent(sight: Sight, offer: Offer) -> list[Order]:
    """Tonight's orders that this one would replace."""
    return [
        order
        for order in sight.view.orders
        if order.ability == offer.ability or (offer.either_or and order.ability != GANG_KILL)
    ]


def _scores(sight: Sight) -> Counter[int]:
    """The town's enemies vote as a town player would, so as not to stand out."""
    found = reads.findings(sight) if _is_town(sight) else {}
    known = found | reads.shown(sight) | dict.fromkeys(sight.friends, False)
    scores = reads.suspicion(sight, known)
    if _is_town(sight) and sight.seat not in sight.claims:
        for seat, guilty in clues.leans(sight).items():
            scores[seat] += 0 if seat in known else reads.LEAN if guilty else -reads.LEAN
    return scores


def _most(seats: Sequence[int], scores: Counter[int], sign: int = 1) -> list[int]:
    best = max((sign * scores[seat] for seat in seats), default=0)
    return [seat for seat in seats if sign * scores[seat] == best]


def _in_danger(sight: Sight) -> bool:
    tally = sight.tally if sight.sees_votes else None
    if not (tally and tally.wagons):
        return False
    leading = tally.wagons[0]
    at_stake = (sight.seat, *sight.masons)
    return leading.target in at_stake and leading.weight >= max(2, tally.majority - 2)


def _must_claim(sight: Sight) -> bool:
    rules = sight.open_rules
    if _in_danger(sight):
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


def _threats(sight: Sight) -> list[list[int]]:
    """Whom an enemy of the town wants gone, best first."""
    others = [seat for seat in sight.living if seat not in sight.friends]
    powers = [claim for claim in sight.claims.values() if claim.power and claim.seat in others]
    trust = reads.suspicion(sight, reads.shown(sight))
    return [
        [claim.seat for claim in powers if claim.verdicts or claim.leans],
        [claim.seat for claim in powers],
        [seat for seat in others if trust[seat] < 0],
        others,
    ]


def _team_kill(sight: Sight, offer: Offer) -> Act | None:
    """It goes along with the teammate who spoke last, who may be a person."""
    sent = _sent(sight, offer)
    if not sent:
        return aim(sight, offer, *_threats(sight))
    wanted = sent[-1].targets
    if any(kill.targets == wanted for kill in sight.view.kills):
        return None
    allowed = all(seat in offer.targets for seat in wanted)
    return Act(sight.seat, GANG_KILL, wanted) if allowed else None


def _wishes(sight: Sight, offer: Offer, others: list[int], scores: Counter[int]) -> list[list[int]]:
    """Whom to aim at, best first, going only by what kind of ability it is."""
    ability = ABILITIES[offer.ability]
    if ability.kind == "investigative":
        checked = {result.target for result in sight.card.results}
        fresh = [s for s in others if s not in checked and abs(scores[s]) < reads.CERTAIN]
        guarded = _threats(sight)[1] if ability.id == "watch" else []
        unclaimed = [seat for seat in fresh if scores[seat] >= 0]
        return [guarded, unclaimed, fresh, others]
    if not _is_town(sight):
        helps = ability.kind == "protective" and (ability.stage != "block" or ability.steers)
        return [sorted(sight.friends), others] if helps else _threats(sight)
    suspects = [seat for seat in _most(others, scores) if scores[seat] > 0]
    unknown = [seat for seat in others if scores[seat] >= 0]
    if ability.protects:
        claimed = [seat for seat in _threats(sight)[1] if scores[seat] <= 0]
        return [claimed, [seat for seat in others if scores[seat] <= 0], others]
    # A blind shot mostly hits town, unless it is of a kind that cannot.
    if ability.kind == "killing" and not ability.essential:
        return [suspects]
    return [suspects, unknown, others]
