"""Whether a list of roles makes a game."""

from collections import Counter
from collections.abc import Sequence

from rules_engine.endings import find_ending
from rules_engine.game.state import Phase, Seat, State
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.words import listed

MIN_SEATS = 3
MAX_SEATS = 100


def line_up_faults(rules: Ruleset, line_up: Sequence[str]) -> list[str]:
    """Every reason why these roles cannot be dealt; empty if they can."""
    if not MIN_SEATS <= len(line_up) <= MAX_SEATS:
        return [f"a game needs {MIN_SEATS} to {MAX_SEATS} players, not {len(line_up)}"]
    counts = Counter(line_up)
    if unknown := [role_id for role_id in counts if role_id not in rules.roles]:
        return [f'unknown role "{role_id}"' for role_id in unknown]

    faults = []
    for role_id, count in counts.items():
        allowed = rules.roles[role_id].counts
        if allowed == ():
            faults.append(f"{role_id} is never dealt: a player can only turn into it")
        elif allowed and count not in allowed:
            numbers = listed(map(str, allowed), "or")
            faults.append(f"a line-up with {role_id} needs exactly {numbers}, not {count}")
    if not any(rules.gangs[role_id] for role_id in counts):
        faults.append("the line-up has no mafia, so there is nobody to find")
    elif find_ending(State(rules, "", [Seat(role, role) for role in line_up], Phase("day", 1))):
        faults.append("the mafia would have won before the game began; deal more town")
    return faults
