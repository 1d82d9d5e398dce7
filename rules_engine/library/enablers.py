"""The role whose death takes another role's power, or a modifier, from everyone."""

from typing import Any

from rules_engine.library.modifiers import Modifier
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.roles import Enabled, Role

# The traits that a seat can lose. The others say what it is, or have done their work by then.
_LOSABLE = frozenset(
    "ascetic bulletproof encrypts extra_to_hammer flipless immune inherits inspects_as last_shot"  # noqa: SIM905
    " macho ninja shoots_visitors strongman treestump votes".split()
)


def enabler(what: Role | Modifier) -> Role:
    """Raises `UnplayableError` if there is nothing in it that a player could lose."""
    enabled = _of_role(what) if isinstance(what, Role) else _of_modifier(what)
    if not (enabled.abilities or enabled.traits or enabled.limits or enabled.chats):
        raise UnplayableError(f"{enabled.name} has no power that an enabler's death could end")
    return Role(name=f"{enabled.name} Enabler", side="town", enables=enabled)


def _of_role(role: Role) -> Enabled:
    return Enabled(
        name=role.name,
        abilities=tuple(power.ability for power in role.powers),
        traits=_losable(role.model_dump(exclude_defaults=True)),
        chats=role.chats,
    )


def _of_modifier(modifier: Modifier) -> Enabled:
    if modifier.id == "vengeful":
        return Enabled(name=modifier.title, abilities=("take_along",))
    # Whatever the number, every holder of the modifier loses it.
    changes = modifier.changes(2 if modifier.parameter else None)
    if modifier.scope == "role":
        return Enabled(name=modifier.title, traits=_losable(changes))
    limits = {n: list(v) if isinstance(v, tuple) else v for n, v in changes.items()}
    return Enabled(name=modifier.title, limits=limits)


def _losable(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if name in _LOSABLE}
