"""States, commands and events as plain JSON values, for storing between steps."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

from pydantic import TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, from_json, to_json

from rules_engine.game import events
from rules_engine.game.commands import Command
from rules_engine.game.draws import METHOD
from rules_engine.game.state import State
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.ruleset import Ruleset
from rules_engine.upgrades import STATE_UPGRADES, Json, upgrade_event

SAVE_FORMAT = 2

_EVENTS = {
    name: kind
    for name, kind in vars(events).items()
    if isinstance(kind, type) and issubclass(kind, events.Event)
}


# Building an adapter takes milliseconds, so each is built on first use and kept.
_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)


def save(state: State, *, with_rules: bool = True) -> Json:
    """A save without its rules is much smaller, and must be given them to be loaded."""
    body = _adapter(State).dump_python(
        state, mode="json", exclude=None if with_rules else {"rules"}
    )
    return {"format": SAVE_FORMAT, "draws": METHOD, "state": body}


def load(saved: Json, *, rules: Ruleset | None = None) -> State:
    if saved.get("format") not in range(1, SAVE_FORMAT + 1) or saved.get("draws") != METHOD:
        raise UnplayableError(
            f"this save has format {saved.get('format')} and draw method {saved.get('draws')};"
            f" this release reads formats 1 to {SAVE_FORMAT} with method {METHOD}"
        )
    try:
        state: State = _adapter(State).validate_python(_with_known_rules(_upgraded(saved), rules))
    except ValidationError as error:
        # Name only the place: the values are secrets, and this message may reach a log.
        place = ".".join(map(str, error.errors()[0]["loc"][:1]))
        raise UnplayableError(f"this save is damaged at state.{place}") from None
    return state


def _upgraded(saved: Json) -> Any:
    body: Any = saved.get("state")
    try:
        for older in range(int(saved["format"]), SAVE_FORMAT):
            body = STATE_UPGRADES[older](body)
    except (AttributeError, KeyError, TypeError, ValueError):
        raise UnplayableError("this save is damaged, and cannot be upgraded") from None
    return body


def _with_known_rules(body: Any, rules: Ruleset | None) -> Any:
    # Any damage is left for the check of the whole state to name.
    with suppress(KeyError, TypeError, ValueError, PydanticSerializationError):
        return {**body, "rules": rules or load_rules(body["rules"])}
    return body


def load_rules(saved: Json) -> Ruleset:
    """Rules never change, so loads of the same ones share them and all that is worked out."""
    return _rules(to_json(saved))


@lru_cache(maxsize=128)
def _rules(text: bytes) -> Ruleset:
    return Ruleset.model_validate(from_json(text)).in_order()


def save_record(record: Command | events.Event) -> Json:
    fields = _adapter(type(record)).dump_python(record, mode="json")
    return {"type": type(record).__name__, **fields}


def load_event(saved: Json) -> events.Event:
    event: events.Event = _adapter(_EVENTS[saved["type"]]).validate_python(upgrade_event(saved))
    return event
