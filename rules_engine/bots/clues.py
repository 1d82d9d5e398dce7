"""Results that name no side, read against the open role list and the claims."""

from collections.abc import Callable, Iterator

from rules_engine.abilities import ABILITIES
from rules_engine.abilities.base import BLOCKED
from rules_engine.abilities.frisk import has_gun
from rules_engine.bots.sight import Sight
from rules_engine.bots.talk import Claim, Verdict
from rules_engine.game.state import Finding, Result
from rules_engine.offers import role_powers
from rules_engine.rules.ruleset import Ruleset

# Whether a role, by its id, could have given a result.
Fits = Callable[[Ruleset, str], bool]

# What each of these finds in a plain town player.
_SIGNS: dict[str, Finding] = {
    "check_role": "vanilla",
    "check_vanilla": "vanilla",
    "check_townie": "vanilla_town",
    "frisk": "no_gun",
    "detect_motion": "still",
    "report": "idle",
    "track": (),
    "follow": (),
}


def verdicts(sight: Sight) -> Iterator[Verdict]:
    """A seat is caught if its claim does not fit, and placed if only one side's roles do."""
    clues: dict[int, list[Fits]] = {}
    for result in sight.card.results:
        for seat, fits in _clues(result):
            clues.setdefault(seat, []).append(fits)
    rules = sight.open_rules
    if not (clues and rules):
        return
    # Most setups deal the town only one of each power role.
    gone = {sight.card.role, *(s.shown.text for s in sight.seats if s.shown and not s.alive)}
    for seat, tests in clues.items():
        fitting = [role for role in rules.roles if all(fits(rules, role) for fits in tests)]
        claimed = _claimed(rules, sight.claims.get(seat))
        sides = {
            not rules.is_town(role)
            for role in fitting
            if not (rules.is_town(role) and rules.roles[role].powers)
            or rules.roles[role].name not in gone
        }
        if fitting and claimed and claimed.isdisjoint(fitting):
            yield seat, True
        elif len(sides) == 1:
            yield seat, sides.pop()


def leans(sight: Sight) -> dict[int, bool]:
    """The mafia act and hold powers more often than the town. A quiet night had a cause."""
    found: dict[int, bool] = {}
    for result in sight.card.results:
        if result.ability in _SIGNS and result.finding != BLOCKED:
            stirring = result.finding != _SIGNS[result.ability]
            found[result.target] = stirring or found.get(result.target, False)
    for ability, target in sight.quiet_orders:
        if ability in ("block", "jail", "heal"):
            found[target] = ability != "heal"
    return found


def _claimed(rules: Ruleset, claim: Claim | None) -> set[str]:
    if claim is None:
        return set()
    roles = rules.roles.items()
    named = {id_ for id_, role in roles if role.name.casefold() == claim.role.casefold()}
    if named or claim.power:
        return named
    return {id_ for id_, role in roles if rules.is_town(id_) and not role.powers}


def _clues(result: Result) -> Iterator[tuple[int, Fits]]:
    seat, finding = result.target, result.finding
    if finding == BLOCKED:
        return
    match result.ability:
        case "check_role":
            yield seat, lambda rules, role: rules.known_as(role) == finding
        case "frisk":
            yield (
                seat,
                lambda rules, role: (
                    has_gun(rules, rules.roles[role], rules.gangs[role]) == (finding == "gun")
                ),
            )
        case "check_vanilla":
            yield seat, lambda rules, role: rules.roles[role].vanilla == (finding == "vanilla")
        case "check_townie" if finding != "vanilla_town":
            yield seat, lambda rules, role: not (rules.roles[role].vanilla and rules.is_town(role))
        case "follow" if finding:
            yield seat, lambda rules, role: set(finding) <= _kinds(rules, role)
        case "track" | "report" if finding and finding != "idle":
            yield seat, _acts
        case "watch":
            yield from ((int(visitor), _acts) for visitor in finding)


def _acts(rules: Ruleset, role_id: str) -> bool:
    return bool(_kinds(rules, role_id))


def _kinds(rules: Ruleset, role_id: str) -> set[str]:
    """The kinds of action that it could be seen to use, an inventor's gifts included."""
    held = [power.ability for power in role_powers(rules, role_id)]
    powers = (power for role in rules.roles.values() for power in role.powers)
    gifts = [gift for power in powers if (gift := ABILITIES[power.ability].gives)]
    abilities = (ABILITIES[id_] for id_ in (*held, *gifts))
    return {ability.kind or "other" for ability in abilities if ability.timing == "night"}
