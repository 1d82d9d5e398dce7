from functools import cached_property

from rules_engine.rules.base import Data
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.roles import Reading, Role, Side


class Ruleset(Data):
    """House rules and a role list. Each game carries a copy of its own, cut to its line-up."""

    id: str
    name: str
    summary: str = ""
    options: HouseRules
    sides: dict[str, Side]
    roles: dict[str, Role]

    @cached_property
    def gangs(self) -> dict[str, str | None]:
        """For each role, the gang that it is a member of. An ally is no member."""
        return {
            role_id: role.side if self.sides[role.side].kind == "gang" and not role.ally else None
            for role_id, role in self.roles.items()
        }

    @cached_property
    def lone_killers(self) -> frozenset[str]:
        return frozenset(id_ for id_, role in self.roles.items() if self.sides[role.side].killer)

    @property
    def only_gangster(self) -> str | None:
        """The one gang role, if these rules can never deal a second gang member."""
        members = [role_id for role_id, gang in self.gangs.items() if gang]
        return members[0] if len(members) == 1 and self.is_alone(members[0]) else None

    def is_alone(self, role_id: str) -> bool:
        """Whether its gang can have no second member."""
        role = self.roles[role_id]
        gang = [other for other, own in self.gangs.items() if own == self.gangs[role_id]]
        unique = self.options.unique_roles and not role.vanilla
        single = max(role.counts) == 1 if role.counts else unique
        return role.addict or (single and gang == [role_id])

    def is_doctor(self, role_id: str) -> bool:
        return bool(self.roles[role_id].power("heal"))

    def is_commissar(self, role_id: str) -> bool:
        role = self.roles[role_id]
        return bool(role.power("question") or role.power("arrest"))

    def is_detective(self, role_id: str) -> bool:
        """A commissar, or what stands for one in another ruleset."""
        return self.is_commissar(role_id) or bool(self.roles[role_id].power("inspect"))

    def is_town(self, role_id: str) -> bool:
        return self.sides[self.roles[role_id].side].kind == "town"

    def side_flip(self, role_id: str) -> Reading:
        return "mafia" if self.gangs[role_id] else "not_mafia"

    def inspects_as(self, role_id: str) -> Reading:
        return self.roles[role_id].inspects_as or self.side_flip(role_id)
