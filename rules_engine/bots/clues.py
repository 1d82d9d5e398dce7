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
        ability = ABILITIES.get(result.ability)
        if ability and ability.blank is not None and result.finding != BLOCKED:
            stirring = result.finding != ability.blank
            found[result.target] = stirring or found.get(result.target, False)
        found |= dict.fromkeys(_borne_out(sight, result), False)
    for id_, target in sight.quiet_orders:
        ability = ABILITIES[id_]
        if ability.stage == "block" and not ability.steers:
            found[target] = True
        elif ability.purpose == "protect" and ability.protects:
            found[target] = False
    for id_, target in sight.past_orders:
        if id_ == "masonize" and target not in sight.masons:
            found[target] = True
    return found


def _borne_out(sight: Sight, result: Result) -> Iterator[int]:
    """Those whose claims fit the visits that a voyeur or a role watcher saw."""
    if result.ability not in ("peep", "watch_roles") or result.finding == BLOCKED:
        return
    for claim in sight.claims.values():
        checked = result.target in dict(claim.verdicts + claim.leans)
        seen = claim.role.casefold().replace(" ", "_") in result.finding
        if claim.seat == sight.seat or not claim.power:
            continue
        if seen or (checked and "investigative" in result.finding):
            yield claim.seat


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
    if fits := _about_the_card(result.ability, finding):
        yield seat, fits
    match result.ability:
        case "check_kills" if finding == "killer":
            yield seat, lambda rules, role: "killing" in _kinds(rules, role)
        case "follow" if finding:
            yield seat, lambda rules, role: set(finding) <= _kinds(rules, role)
        case "track" | "report" if finding and finding != "idle":
            yield seat, _acts
        case "watch":
            yield from ((int(visitor), _acts) for visitor in finding)


def _about_the_card(ability: str, finding: Finding) -> Fits | None:
    """For a check of what its target is, and not of what they did."""
    found = finding != ABILITIES[ability].blank if ability in ABILITIES else False
    tests: dict[str, Fits] = {
        "check_role": lambda rules, role: rules.known_as(role) == finding,
        "frisk": lambda rules, role: has_gun(rules, rules.roles[role], rules.gangs[role]) == found,
        "check_vanilla": lambda rules, role: rules.roles[role].vanilla != found,
        "check_townie": lambda rules, role: (
            (rules.roles[role].vanilla and rules.is_town(role)) != found
        ),
        "check_chat": lambda rules, role: _has_chat(rules, role) == found,
        "check_traffic": lambda rules, role: _has_chat(rules, role) or not found,
        "divine": lambda rules, role: (rules.roles[role].side == "werewolf") == found,
    }
    return tests.get(ability)


def _has_chat(rules: Ruleset, role_id: str) -> bool:
    role = rules.roles[role_id]
    in_gang = rules.gangs[role_id] and rules.options.gang_chat != "never"
    return bool(role.chats or role.paired or (in_gang and not rules.is_alone(role_id)))


def _acts(rules: Ruleset, role_id: str) -> bool:
    return bool(_kinds(rules, role_id))


def _kinds(rules: Ruleset, role_id: str) -> set[str]:
    """The kinds of action that it could be seen to use, an inventor's gifts included."""
    held = [power.ability for power in role_powers(rules, role_id)]
    powers = (power for role in rules.roles.values() for power in role.powers)
    gifts = [gift for power in powers if (gift := ABILITIES[power.ability].gives)]
    abilities = (ABILITIES[id_] for id_ in (*held, *gifts))
    return {ability.kind or "other" for ability in abilities if ability.timing == "night"}
