"""Whether a list of roles makes a game."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules_engine.endings import find_ending
from rules_engine.game.state import Ending, Phase, Seat, State
from rules_engine.moments import is_one_vote, variants
from rules_engine.rules.faults import Worded
from rules_engine.rules.ruleset import Ruleset, once_per_rules
from rules_engine.text.words import listed

MAX_SEATS = 100


def line_up_faults(rules: Ruleset, line_up: Sequence[str], unseen: str | None = None) -> list[str]:
    """Every reason why these roles cannot be dealt; empty if they can."""
    house = rules.options
    if house.extra_hand and not unseen:
        return ["an extra hand needs one more card, which stays unseen"]
    if unseen and not house.extra_hand:
        return ["only an extra hand leaves a card unseen"]
    deck = [*line_up, unseen] if unseen else list(line_up)
    if unknown := [role_id for role_id in dict.fromkeys(deck) if role_id not in rules.roles]:
        return [f'unknown role "{role_id}"' for role_id in unknown]
    if is_one_vote(house):
        return [
            *_count_faults(rules, deck),
            *(f for v in variants(house) if v.one_vote for f in v.deck_faults(rules, deck)),
        ]
    faults = []
    if not house.min_players <= len(line_up) <= house.max_players:
        faults.append(
            f"a game needs {house.min_players} to {house.max_players} players, not {len(line_up)}"
        )
        if not 3 <= len(line_up) <= MAX_SEATS:
            return faults

    faults += [
        *_count_faults(rules, deck),
        *_gang_faults(rules, deck),
        *_option_faults(rules, deck),
    ]
    if house.even_players and len(line_up) % 2:
        faults.append(f"a game needs an even number of players, not {len(line_up)}")
    if house.gangs_at_most_half and 2 * len(_gangsters(rules, line_up)) > len(line_up):
        faults.append("the gangs together may hold at most half of the seats")
    faults += _unseen_faults(rules, unseen) if unseen else []
    judged = house.endings == "automatic" and _has_enemy(rules, line_up)
    if judged and (ending := find_ending(seated(rules, line_up))):
        faults.append(_already_won(rules, ending))
    return faults


def is_playable(rules: Ruleset, line_up: Sequence[str], unseen: str | None = None) -> bool:
    """Seat order plays no part, so a simulation checks each set of roles once."""
    return _is_playable(rules, tuple(sorted(line_up)), unseen)


@once_per_rules
def _is_playable(rules: Ruleset, roles: tuple[str, ...], unseen: str | None) -> bool:
    return not line_up_faults(rules, roles, unseen)


def _has_enemy(rules: Ruleset, roles: Sequence[str]) -> bool:
    sides = (rules.sides[rules.roles[role_id].side] for role_id in roles)
    return bool(_gangsters(rules, roles)) or any(side.win == "last_standing" for side in sides)


def _already_won(rules: Ruleset, ending: Ending) -> str:
    if not ending.side:
        return "the game would be over before it began; deal more town"
    side = rules.sides[ending.side]
    if side.kind == "town":
        return "the town would have won before the game began; deal more of its enemies"
    name = "mafia" if ending.side == "mafia" else side.name
    return f"the {name} would have won before the game began; deal more town"


def deck_faults(rules: Ruleset, deck: Sequence[str]) -> list[str]:
    """As `line_up_faults`, for cards not yet dealt: any that could stay unseen is tried."""
    faults = (fault for table in tables(rules, deck) for fault in line_up_faults(rules, *table))
    return list(dict.fromkeys(faults))


def tables(rules: Ruleset, deck: Sequence[str]) -> list[tuple[list[str], str | None]]:
    """Each line-up that these cards can make, with its unseen card."""
    found: list[tuple[list[str], str | None]] = []
    for unseen in dict.fromkeys(deck if rules.options.extra_hand else ()):
        if unseen not in rules.roles or may_be_unseen(rules, unseen):
            place = deck.index(unseen)
            found.append(([*deck[:place], *deck[place + 1 :]], unseen))
    return found or [(list(deck), None)]


def may_be_unseen(rules: Ruleset, role_id: str) -> bool:
    return not _unseen_faults(rules, role_id)


def _unseen_faults(rules: Ruleset, role_id: str) -> list[str]:
    return [why for v in variants(rules.options) if (why := v.refuse_unseen(rules, role_id))]


def seated(rules: Ruleset, line_up: Sequence[str]) -> State:
    """A table at which nothing has happened, for asking whether it has been won."""
    return State(rules, "", [Seat.deal(rules, role) for role in line_up], Phase("day", 1))


def _gangsters(rules: Ruleset, roles: Sequence[str]) -> list[str]:
    return [role_id for role_id in roles if rules.gangs[role_id]]


def _count_faults(rules: Ruleset, deck: Sequence[str]) -> Iterator[str]:
    if (lovers := sum(rules.roles[role_id].paired for role_id in deck)) % 2:
        yield f"lovers are dealt in pairs, so a line-up cannot hold {lovers}"
    for role_id, count in Counter(deck).items():
        role = rules.roles[role_id]
        if role.counts == ():
            before, after = "", " is never dealt: a player can only turn into it"
        elif role.counts and count not in role.counts:
            numbers = listed(map(str, role.counts), "or")
            before, after = "a line-up with ", f" needs exactly {numbers}, not {count}"
        elif (
            rules.options.unique_roles
            and count > 1
            and not (role.vanilla or role.counts or role.chats or role.paired)
        ):
            before, after = "a line-up may hold only one ", f", not {count}"
        else:
            continue
        yield Worded.of(before + role_id + after, before + role.name + after)


def _gang_faults(rules: Ruleset, deck: Sequence[str]) -> Iterator[str]:
    members = [rules.roles[role_id] for role_id in _gangsters(rules, deck)]
    gangs = sorted({role.side for role in members})
    if not _has_enemy(rules, deck) and rules.options.endings == "automatic":
        yield "the line-up has no mafia, so there is nobody to find"
    for gang in gangs:
        side = rules.sides[gang]
        if side.rival_of and side.rival_of not in gangs:
            yield f"the {side.name} needs a rival: deal at least one {side.rival_of}"
        special = sum(role.side == gang and not role.vanilla for role in members)
        if rules.options.three_way and special > 1:
            yield f"in a three-way game the {side.name} may have one special role, not {special}"
    if rules.options.three_way and len(gangs) < 2:
        yield "a three-way game needs two gangs"


def _option_faults(rules: Ruleset, deck: Sequence[str]) -> Iterator[str]:
    playing = variants(rules.options)
    needs_mafia = not any(variant.needs_no_mafia for variant in playing)
    if rules.options.extra_hand and needs_mafia and len(_gangsters(rules, deck)) < 2:
        yield "an extra hand needs two mafia, since one may stay unseen"
    for variant in playing:
        yield from variant.deck_faults(rules, deck)
