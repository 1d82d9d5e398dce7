"""Which roles can be played round a table, where everyone sees and hears everyone else."""

from rules_engine.abilities import ABILITIES
from rules_engine.library.modifiers import Modifier
from rules_engine.rules.roles import Role
from rules_engine.rules.ruleset import Ruleset

_NEED_A_CHAT = ("neighborize", "masonize", "check_chat", "check_traffic")


def why_not(rules: Ruleset, role_id: str) -> str:
    """Empty for a role that can. Its player plays by the card, so that must fit as well."""
    return _why_not(rules, rules.roles[role_id]) or _why_not(
        rules, rules.roles[rules.card(role_id)]
    )


def _why_not(rules: Ruleset, role: Role) -> str:
    held = [ABILITIES[power.ability] for power in role.powers]
    # Masons need no chat to know each other.
    only_talks = any(not rules.chats[chat].confirmed for chat in role.chats)
    if only_talks or role.encrypts or any(ability.id in _NEED_A_CHAT for ability in held):
        return "it needs a private chat, and a table has none"
    if any(ability.text_limit for ability in held):
        return "its order is written, and a woken player can only point"
    if role.power("day_shoot") or any(power.by_day for power in role.powers):
        return "it acts in secret by day, when everyone would see who signals to the host"
    if role.extra_to_hammer:
        return "it changes the hammer, and a table counts all hands at once"
    if role.informed:
        return "it needs a fact that the host has written, and a table has no place for one"
    return ""


def fits_a_table(modifier: Modifier) -> bool:
    return modifier.changes(1).keys().isdisjoint(("by_day", "extra_to_hammer"))


def is_told_more(rules: Ruleset, role_id: str) -> bool:
    """Whether it begins with something to know that a printed card cannot say."""
    role = rules.roles[rules.card(role_id)]
    has_target = rules.sides[role.side].win == "target_eliminated"
    return bool(role.chats or role.paired or role.knows_gang or has_target) or any(
        power.head_start for power in role.powers
    )
