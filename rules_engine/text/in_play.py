"""What the roles of a game can do, so that its rulebook can leave out the rest."""

from dataclasses import dataclass

from rules_engine.abilities import ABILITIES, Investigation
from rules_engine.offers import role_powers
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import Role, Side
from rules_engine.rules.ruleset import Ruleset
from rules_engine.rules.stages import STAGES, Stage


@dataclass(frozen=True, slots=True)
class InPlay:
    """The defaults rule nothing out."""

    abilities: frozenset[str] = frozenset(ABILITIES)
    # The name of the only gang member there can be, if there is such a role.
    loner: str | None = None
    rivals: bool = True
    allies: bool = True
    secret_votes: bool = True
    backups: bool = True
    last_shots: bool = True
    masks: bool = True
    # Sides with a goal of their own. Unlike the rest, the default names none.
    own_goals: tuple[Side, ...] = ()

    def has(self, *abilities: str) -> bool:
        return not self.abilities.isdisjoint(abilities)

    @property
    def blockers(self) -> bool:
        """A thief is none: nothing stops him, and his victim is never told."""
        held = (ABILITIES[id_] for id_ in self.abilities)
        return any(a.stage == "block" and not (a.acts_first or a.steers) for a in held)

    @property
    def steerers(self) -> bool:
        return any(ABILITIES[id_].steers for id_ in self.abilities)

    @property
    def protectors(self) -> bool:
        return any(ABILITIES[id_].protects for id_ in self.abilities)

    @property
    def investigators(self) -> bool:
        return any(isinstance(ABILITIES[id_], Investigation) for id_ in self.abilities)

    @property
    def stages(self) -> set[Stage]:
        held = [ABILITIES[id_] for id_ in self.abilities]
        # The last stage also takes whatever has no place of its own, and no order matters to that.
        found = {a.stage for a in held if a.stage != STAGES[-1] or isinstance(a, Investigation)}
        if self.has("love", "entertain", "babysit", "hide"):
            found.add("grief")
        return found


def in_play(house: HouseRules, rules: Ruleset | None) -> InPlay:
    # With a secret role list or false cards, leaving a sentence out would rule a role out.
    if rules is None or house.role_list == "secret" or rules.has_masks:
        return InPlay()
    # A stand-in plays only when the mafia do not, so it is no rival of theirs.
    gangs = {gang for id_, gang in rules.gangs.items() if gang and not rules.roles[id_].stands_in}
    loner = rules.only_gangster
    return InPlay(
        abilities=frozenset(p.ability for id_ in rules.roles for p in role_powers(rules, id_)),
        loner=rules.roles[loner].name if loner else None,
        rivals=len(gangs) > 1 or bool(rules.lone_killers),
        allies=any(role.ally for role in rules.roles.values()),
        secret_votes=rules.has_secret_votes,
        backups=rules.has_backups,
        last_shots=any(map(_has_last_shot, rules.roles.values())),
        masks=False,
        own_goals=tuple(side for side in rules.sides.values() if side.win or side.concedes_at),
    )


def _has_last_shot(role: Role) -> bool:
    vengeance = role.power("take_along")
    return role.last_shot or bool(vengeance and not vengeance.draws_a_voter)
