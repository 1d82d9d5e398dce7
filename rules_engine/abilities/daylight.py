"""The night abilities that have a meaning by day, and what a card says of them then."""

from rules_engine.abilities.base import Ability, Investigation
from rules_engine.abilities.invent import Invention
from rules_engine.rules.roles import Power
from rules_engine.rules.ruleset import Ruleset

# Their usual sentence holds, with the day for the night.
_SAME_WORDS = frozenset({"befriend", "by_hand", "foretell", "neighborize", "vend"})
_SHOT = "one player, who dies unless a day doctor has treated them. Nobody is told who did it."
_DAY_CARDS = {
    "shoot": "{By_day} you may shoot " + _SHOT,
    "stab": "{By_day} you may stab " + _SHOT,
    "heal": (
        "{By_day} you may treat one player, who then survives shots and stabs until the {day} ends."
        " It is no help against the vote, a bomb, a challenge or a last shot."
    ),
    "block": (
        "{By_day} you may block one player. Until the {day} ends, each power that they use at once"
        " fails. They can still vote."
    ),
    "jail": (
        "{By_day} you may lock one player up. Until the {day} ends they survive shots and stabs,"
        " and each power that they use at once fails. They can still vote, and die by the vote,"
        " a bomb, a challenge or a last shot."
    ),
    "douse": "{By_day} you may douse one player in petrol. They are not told, and it never dries.",
    "masonize": (
        "{By_day} you may invite one player to the masons. If they are town, they keep their role"
        " and join the Masons chat. On anyone else it fails, and they are not told."
    ),
    "message": "{By_day} you may send one player an unsigned message of up to 500 characters.",
    "mute": "{By_day} you may mute one player, who cannot vote for the rest of the {day}.",
    "strangle": (
        "{By_day} you may strangle one player, who can post only emoji for the rest of the {day}."
    ),
    "pardon": (
        "{By_day} you may pardon one player in secret. If the vote falls on them that {day}, they"
        " live, and nobody is out in their place."
    ),
    "gladiate": (
        "{By_day} you may name two players, and you can be one. That {day}'s vote is then between"
        " them, and any whom another gladiator names, and other votes fall away. Nobody is told who"
        " chose them. If only one is left alive, the vote is open again."
    ),
    "poison": (
        "{By_day} you may poison one player. They are told, and die at the end of the next {night}"
        " unless a healer cures them. No doctor can."
    ),
    "recruit": (
        "{By_day} you may recruit one player. If they are town, they lose their role and join your"
        " team."
    ),
}


def works_by_day(ability: Ability) -> bool:
    if isinstance(ability, Investigation):
        return ability.reads == "roles"
    return isinstance(ability, Invention) or ability.id in _SAME_WORDS or ability.id in _DAY_CARDS


def day_card(ability: Ability, power: Power, rules: Ruleset) -> str:
    """With the slots of `text.slots`. It may open with `At_night`, for the caller to fill."""
    words = _DAY_CARDS.get(ability.id) or ability.describe(power, rules)
    often = "It acts" if power.shots == 1 else "You can do it once a {day}, and it acts"
    return f"{words} {often} at once."
