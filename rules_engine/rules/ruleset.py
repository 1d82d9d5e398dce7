from collections.abc import Callable, Hashable
from functools import cached_property, wraps
from typing import Any, TypeVar, cast

from pydantic import Field

from rules_engine.rules.base import Data
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.passives import COUNTED
from rules_engine.rules.roles import (
    ChatRoom,
    ItemKind,
    Limits,
    Passive,
    Power,
    Reading,
    Role,
    Side,
    chat_trait,
    lifted_limit,
)

Fact = TypeVar("Fact", bound=Callable[..., Any])
_UNKNOWN = object()


def bare_id(role_id: str, role: Role) -> str:
    """Without the ruleset that it is borrowed from, or its side."""
    return role_id.rpartition(".")[2].removeprefix(f"{role.side}_")


class Ruleset(Data):
    """House rules and a role list. Each game carries a copy of its own, cut to its line-up."""

    id: str
    name: str
    summary: str = ""
    options: HouseRules
    sides: dict[str, Side]
    roles: dict[str, Role]
    chats: dict[str, ChatRoom] = Field(default_factory=dict)
    # Roles that a host brought in during the game, and sides after a "@". That they are here at all
    # is a secret.
    added: tuple[str, ...] = ()
    # The setup's, and any that a host has made since. No player is shown this list.
    items: dict[str, ItemKind] = Field(default_factory=dict)
    # Set in `announced`, which has left out the roles that would show it.
    warns_of_masks: bool = Field(default=False, exclude=True)

    @property
    def as_set_up(self) -> "Ruleset":
        """Without the roles and sides that a host has brought in since."""
        return _without(self, self.added) if self.added else self

    @property
    def announced(self) -> "Ruleset":
        """As the players were told them: whatever everyone reads is worded from these.

        A role with a false card is left out, and is known to them as that card.
        """
        if not self.has_masks:
            return self.as_set_up
        false = (id_ for id_, role in self.roles.items() if role.shown_as)
        return _without(self, (*self.added, *false))

    def card(self, role_id: str) -> str:
        """The role whose card its holder is given."""
        return self.roles[role_id].shown_as or role_id

    @cached_property
    def has_masks(self) -> bool:
        """Whether a card or a flip can be false."""
        return self.warns_of_masks or any(r.shown_as or r.flips_as for r in self.roles.values())

    @cached_property
    def has_switches(self) -> bool:
        return any(passive.activated for role in self.roles.values() for passive in role.passives)

    def in_order(self) -> "Ruleset":
        """By id, as a game's rules are made: a database may have kept them in another order."""
        tables = ("sides", "roles", "chats", "items")
        return self.model_copy(update={t: dict(sorted(getattr(self, t).items())) for t in tables})

    @cached_property
    def facts(self) -> dict[Hashable, Any]:
        """What `once_per_rules` has worked out."""
        return {}

    @cached_property
    def gangs(self) -> dict[str, str | None]:
        """For each role, the gang that it is a member of. An ally is no member."""
        return {
            role_id: role.side if self.sides[role.side].kind == "gang" and not role.ally else None
            for role_id, role in self.roles.items()
        }

    @cached_property
    def gang_sides(self) -> list[str]:
        return sorted(id_ for id_, side in self.sides.items() if side.kind == "gang")

    @cached_property
    def lone_killers(self) -> frozenset[str]:
        return frozenset(id_ for id_, role in self.roles.items() if self.sides[role.side].killer)

    @cached_property
    def abilities(self) -> frozenset[str]:
        """Those that its roles hold."""
        return frozenset(power.ability for role in self.roles.values() for power in role.powers)

    @cached_property
    def powers(self) -> list[Power]:
        """Those of its roles and of its items."""
        lent = [item.power for item in self.items.values() if item.power]
        return [*(power for role in self.roles.values() for power in role.powers), *lent]

    @cached_property
    def has_ruled_powers(self) -> bool:
        return any(power.ruled for power in self.powers)

    @cached_property
    def has_night_traits(self) -> bool:
        """Whether a modifier can change what becomes of an order. If not, no night checks."""
        return any(
            role.ascetic
            or role.ninja
            or role.strongman
            or any(power.is_screened for power in role.powers)
            for role in self.roles.values()
        )

    @cached_property
    def with_heirs(self) -> frozenset[str]:
        """The roles that another can succeed to."""
        return frozenset(role.succeeds for role in self.roles.values() if role.succeeds)

    @cached_property
    def has_backups(self) -> bool:
        return any(role.backup or role.inherits for role in self.roles.values())

    @cached_property
    def has_gun_owners(self) -> bool:
        return any(role.shoots_visitors for role in self.roles.values())

    @cached_property
    def needs_upkeep(self) -> bool:
        """Whether a role can bring something about as a phase begins."""
        return any(role.paired or role.fact or role.enables for role in self.roles.values()) or any(
            side.win == "target_eliminated" for side in self.sides.values()
        )

    @cached_property
    def has_vote_traits(self) -> bool:
        return any(role.votes != 1 or role.extra_to_hammer for role in self.roles.values())

    @cached_property
    def has_secret_votes(self) -> bool:
        """Whether the count that is applied can differ from the one shown."""
        heirs = any(role.inherits for role in self.roles.values())
        return any(
            role.extra_to_hammer or (role.votes != 1 and (heirs or not role.votes_shown))
            for role in self.roles.values()
        )

    @cached_property
    def only_gangster(self) -> str | None:
        """The one gang role, if these rules can never deal a second gang member."""
        members = [role_id for role_id, gang in self.gangs.items() if gang]
        return members[0] if len(members) == 1 and self.is_alone(members[0]) else None

    def is_alone(self, role_id: str) -> bool:
        """Whether its gang can have no second member."""
        role = self.roles[role_id]
        gang = [other for other, own in self.gangs.items() if own == self.gangs[role_id]]
        unique = self.options.unique_roles and not (role.vanilla or role.chats)
        single = max(role.counts) == 1 if role.counts else unique
        return role.stands_in or (single and gang == [role_id])

    def may_have(self, *abilities: str) -> bool:
        """As far as players know: with a secret role list, nothing can be ruled out."""
        is_hidden = self.options.role_list == "secret" or self.has_masks
        return is_hidden or not self.abilities.isdisjoint(abilities)

    def is_doctor(self, role_id: str) -> bool:
        return bool(self.roles[role_id].power("heal"))

    def is_commissar(self, role_id: str) -> bool:
        role = self.roles[role_id]
        return bool(role.power("question") or role.power("arrest"))

    def is_detective(self, role_id: str) -> bool:
        """A commissar, or what stands for one in another ruleset."""
        return self.is_commissar(role_id) or bool(self.roles[role_id].power("inspect"))

    def known_as(self, role_id: str) -> str:
        """The role without its side or its modifiers."""
        role = self.roles[role_id]
        return "vanilla" if role.vanilla else role.known_as or bare_id(role_id, role)

    def gang_goal(self, gang: str) -> str:
        own = self.sides[gang].win
        return self.options.mafia_wins if own is None or own == "takeover" else own

    def is_town(self, role_id: str) -> bool:
        return self.sides[self.roles[role_id].side].kind == "town"

    def side_flip(self, role_id: str) -> Reading:
        return "mafia" if self.gangs[role_id] else "not_mafia"

    def inspects_as(self, role_id: str) -> Reading:
        role = self.roles[role_id]
        usual = self.sides[role.side].reads_as if self.gangs[role_id] else None
        return role.inspects_as or usual or self.side_flip(role_id)


def once_per_rules(work_out: Fact) -> Fact:
    """Like `cache`, for a function whose first argument is the rules. Its answers go with them."""
    name = f"{work_out.__module__}.{work_out.__qualname__}"

    @wraps(work_out)
    def recall(rules: Ruleset, *about: Hashable, **named: Hashable) -> Any:
        if named:
            return work_out(rules, *about, **named)
        facts, key = rules.facts, (name, about)
        if (fact := facts.get(key, _UNKNOWN)) is _UNKNOWN:
            fact = facts[key] = work_out(rules, *about)
        return fact

    return cast("Fact", recall)


@once_per_rules
def role_without(rules: Ruleset, role_id: str, lost: tuple[str, ...]) -> Role:
    role, fields = rules.roles[role_id], Role.model_fields
    plain = {trait: fields[trait].default for trait in lost if trait in fields}
    chats = tuple(chat for chat in role.chats if chat_trait(chat) not in lost)
    # A vest counts its shots itself, as a ninja and a strongman may.
    counted = (t for t in COUNTED if lifted_limit(t, "shots") in lost and t not in plain)
    plain |= {trait: "always" for trait in counted if getattr(role, trait)}
    passives = tuple(_lifted(passive, lost) for passive in role.passives)
    return role.model_copy(update=plain | {"chats": chats, "passives": passives})


def _lifted(passive: Passive, lost: tuple[str, ...]) -> Passive:
    fields = Limits.model_fields
    gone = (name for name in fields if lifted_limit(passive.trait, name) in lost)
    return passive.model_copy(update={name: fields[name].default for name in gone})


@once_per_rules
def _without(rules: Ruleset, hidden: tuple[str, ...]) -> Ruleset:
    roles = {id_: role for id_, role in rules.roles.items() if id_ not in hidden}
    sides = {role.side for role in roles.values()}
    chats = {chat for role in roles.values() for chat in role.chats}
    set_up = (role for id_, role in rules.roles.items() if id_ not in rules.added)
    return Ruleset(
        id=rules.id,
        name=rules.name,
        summary=rules.summary,
        options=rules.options,
        sides={id_: side for id_, side in rules.sides.items() if id_ in sides},
        roles=roles,
        chats={id_: chat for id_, chat in rules.chats.items() if id_ in chats},
        items=rules.items,
        warns_of_masks=rules.warns_of_masks or any(r.shown_as or r.flips_as for r in set_up),
    )
