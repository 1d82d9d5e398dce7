"""Whom a sensible bot suspects, from its results, the flips and the claims."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rules_engine.abilities.base import BLOCKED
from rules_engine.bots import clues
from rules_engine.bots.sight import Sight
from rules_engine.bots.talk import Claim, Verdict
from rules_engine.game.state import Result

CERTAIN = 100
CAUGHT_LYING = 50
ACCUSED = 20
CLAIMED = 10
LEAN = 4

_GUILTY = {"mafia", "maniac", "werewolf"}
_INNOCENT = {"not_mafia", "town", "vanilla_town"}


def shown(sight: Sight) -> dict[int, bool]:
    """Whether each seat that the game has told everyone about is an enemy of the town."""
    return {
        seat.number: seat.shown.kind in ("gang", "neutral") for seat in sight.seats if seat.shown
    }


def findings(sight: Sight) -> dict[int, bool]:
    """What its own results prove. What it has said in public serves as its memory."""
    own = sight.claims.get(sight.seat)
    found = dict(own.verdicts) if own else {}
    results = sight.card.results
    found.update(clues.verdicts(sight))
    for result in results:
        found.update(_read(sight, result))
    found = dict(_survived(sight)) | found
    links = [result for result in results if result.finding in ("same", "different")]
    if len(links) > 1:
        _follow_chain(links, shown(sight), found)
    return found


def _survived(sight: Sight) -> Iterator[Verdict]:
    """A Weak player who is still alive has visited no enemy."""
    for ability, target in sight.past_orders if sight.seat in sight.living else ():
        if (power := sight.power(ability)) and power.weak:
            yield target, False


def _read(sight: Sight, result: Result) -> Iterator[Verdict]:
    finding = result.finding
    parts = (finding,) if isinstance(finding, str) else finding
    said = {part.lower() if isinstance(part, str) else part for part in parts}
    if result.ability == "check_fully" and finding != BLOCKED:
        yield result.target, finding[0] != sight.card.side
    # These name roles without their sides, whatever a role is called.
    elif result.ability not in ("check_role", "watch_roles") and said & (_GUILTY | _INNOCENT):
        yield result.target, bool(said & _GUILTY)
    # A gang does not attack its own.
    if result.ability == "peep" and "killing" in said:
        yield result.target, False
    seats = [seat for seat in said if isinstance(seat, int)]
    if result.ability == "track" and any(_was_killed(sight, seat, result) for seat in seats):
        yield result.target, True
    if result.ability == "watch" and len(seats) == 1 and _was_killed(sight, result.target, result):
        yield seats[0], True


def _was_killed(sight: Sight, seat: int, result: Result) -> bool:
    """Only on the morning after is it sure that the dead died on the night of the result."""
    morning_after = sight.last_night == result.phase.number and sight.phase.has_votes
    return morning_after and seat not in sight.living and not shown(sight).get(seat)


def _follow_chain(links: list[Result], public: dict[int, bool], found: dict[int, bool]) -> None:
    """Each comparison ties its target to the one before, so one known side tells the rest."""
    pairs = [(a.target, b.target, b.finding == "different") for a, b in pairwise(links)]
    for first, second, differ in (*pairs, *reversed(pairs)):
        for known, other in ((first, second), (second, first)):
            if (side := (found | public).get(known)) is not None:
                found.setdefault(other, side != differ)


def scores(sight: Sight) -> Counter[int]:
    """The town's enemies vote as a town player would, so as not to stand out."""
    found = findings(sight) if sight.is_town else dict.fromkeys(sight.quarry, True)
    known = found | shown(sight) | dict.fromkeys(sight.friends, False)
    total = suspicion(sight, known)
    if sight.is_town and sight.seat not in sight.claims:
        for seat, guilty in clues.leans(sight).items():
            total[seat] += 0 if seat in known else LEAN if guilty else -LEAN
    return total


def is_accused(sight: Sight, seat: int) -> bool:
    claims = sight.claims.values()
    return seat in sight.living and any((seat, True) in claim.verdicts for claim in claims)


def suspicion(sight: Sight, known: dict[int, bool]) -> Counter[int]:
    """Above zero for those it would vote out, and below for those it trusts."""
    scores: Counter[int] = Counter()
    claims = sight.claims.values()
    rivals = Counter(claim.role.casefold() for claim in claims if claim.power)
    verdicts = {verdict for claim in claims for verdict in claim.verdicts}
    for claim in claims:
        if is_false(claim, known):
            scores[claim.seat] += CAUGHT_LYING
            continue
        vouched = known.get(claim.seat) is False
        if claim.power:
            # Masons claim one role too, but clear each other.
            disputed = rivals[claim.role.casefold()] > 1 and (claim.seat, False) not in verdicts
            scores[claim.seat] += CLAIMED if disputed else -CLAIMED
        for seat, guilty in claim.verdicts:
            scores[seat] += (ACCUSED if guilty else -ACCUSED) * (2 if vouched else 1)
        for seat, guilty in claim.leans:
            scores[seat] += LEAN if guilty else -LEAN
    for seat, guilty in known.items():
        scores[seat] = CERTAIN if guilty else -CERTAIN
    return scores


def is_false(claim: Claim, known: dict[int, bool]) -> bool:
    if claim.seat in known:
        return known[claim.seat]
    return any(known.get(seat, guilty) != guilty for seat, guilty in claim.verdicts)
