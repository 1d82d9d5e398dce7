"""Saving, changing and sharing a user's setups. Each raises `RefusedError` with its reason."""

import hashlib
import json
import secrets
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.text import capfirst

from games.core.refusals import RefusedError
from games.models import Game
from games.practice.quotas import take_turn
from games.workshop.checking import EDITION, check
from games.workshop.draft import Draft
from games.workshop.models import SavedSetup, new_key
from mafiasite.accounts.models import User
from rules_engine import UnplayableError
from rules_engine.dealing import MAX_KINDS
from rules_engine.library.checked import CONTROL
from rules_engine.library.exports import setup_as_json, setup_as_toml
from rules_engine.library.files import MAX_BYTES, with_id_keys
from rules_engine.library.shipped import ruleset
from rules_engine.rules.setup import Setup

MOST_SETUPS = 50
# Of roles in its line-up and tables together, so that a draft's page stays a page.
MOST_ENTRIES = 2000
TRIES = 5
RECEIPTS_KEPT = 50


class UsedKeyError(RefusedError):
    """The page that sent this has saved something else already, whose reply may have been lost."""


def form_key() -> str:
    return secrets.token_hex(12)


def mark(value: Any) -> str:
    """Changes whenever the value does."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]


def create(
    user: User, setup: Setup, receipt: str = "", *, original: SavedSetup | None = None, **more: Any
) -> SavedSetup:
    """Asked for twice, it is made once. `receipt` is its form's key; a copy has an `original`."""
    if twin := untouched(user, setup, original, **more):
        return twin
    _require_room(user)
    columns = _columns(setup)
    with transaction.atomic():
        take_turn(user)
        if twin := untouched(user, setup, original, **more):
            return twin
        _require_room(user)
        for name, receipts in user.setups.values_list("name", "receipts"):
            if receipt in receipts:
                raise UsedKeyError(
                    f"This page has already made “{name}”, which is under My setups."
                    " To make this one as well, send it again."
                )
        receipts = [receipt] if receipt else []
        return SavedSetup.objects.create(owner=user, receipts=receipts, **columns, **more)


def untouched(
    user: User, setup: Setup, original: SavedSetup | None = None, **more: Any
) -> SavedSetup | None:
    """The user's setup that is just as a new one of this would be."""
    new = {"version": 1, "sharing": SavedSetup.Sharing.PRIVATE, "game": None} | more
    twins = user.setups.filter(source=storable(setup)[1], **new)
    return (twins.exclude(pk=original.pk) if original else twins).first()


def change(saved: SavedSetup, edit: Callable[[Setup], Setup], receipt: str = "") -> None:
    """No lock is held while the deals are checked. If another save gets in, it starts again."""
    for _ in range(TRIES):
        row = SavedSetup.objects.filter(pk=saved.pk).first()
        if row is None:
            raise RefusedError("This setup has just been deleted.")
        edited = edit(row.setup)
        if receipt in row.receipts:
            raise UsedKeyError(
                "Not saved yet: an earlier Save from this page went through, and the setup has"
                " what it added. Save again to add this as well."
            )
        receipts = [*row.receipts, receipt][-RECEIPTS_KEPT:] if receipt else row.receipts
        columns = _columns(edited) | {"version": row.version + 1, "receipts": receipts}
        if columns["secret"]:
            columns["sharing"] = SavedSetup.Sharing.PRIVATE
        if SavedSetup.objects.filter(pk=row.pk, version=row.version).update(**columns):
            saved.refresh_from_db()
            return
    raise RefusedError("It is being changed somewhere else just now. Please try again.")


def check_again(saved: SavedSetup, *, store: bool) -> None:
    """If an earlier release checked it. Storing that is no edit, and gives way to one."""
    if saved.checked_by < EDITION:
        columns = _checked_lately(saved.source)
        if store:
            SavedSetup.objects.filter(pk=saved.pk, version=saved.version).update(**columns)
        for name, value in columns.items():
            setattr(saved, name, value)


# A page stores nothing, so without this each visit would check every deal.
@lru_cache(maxsize=16)
def _checked_lately(source: str) -> dict[str, Any]:
    return _checked(Setup.model_validate_json(source))


def share(saved: SavedSetup, sharing: str) -> None:
    if sharing not in SavedSetup.Sharing.values:
        raise RefusedError("Choose who can see it.")
    row = SavedSetup.objects.filter(pk=saved.pk)
    if sharing != SavedSetup.Sharing.PRIVATE:
        if reason := why_unshareable(saved):
            raise RefusedError(reason)
        row = row.filter(secret=False)
    row.update(sharing=sharing)


def replace_link(saved: SavedSetup) -> None:
    """The old key is its receipt. Of two taps at once, one replaces it."""
    row = SavedSetup.objects.filter(pk=saved.pk)
    receipts = [*saved.receipts, saved.key][-RECEIPTS_KEPT:]
    row.filter(key=saved.key).update(key=new_key(), receipts=receipts)
    saved.key = row.values_list("key", flat=True).first() or saved.key


def formerly_at(user: User, key: str) -> SavedSetup | None:
    return next(
        (s for s in user.setups.only("key", "owner", "receipts") if key in s.receipts), None
    )


def why_unshareable(saved: SavedSetup) -> str:
    if saved.secret:
        return (
            "It is secret, so only you can see it. Once its game ends, anyone can read it there,"
            " as it was played."
        )
    games = saved.owner.owned_games.filter(secret_roles=True, practice=False)
    for game in games.exclude(status=Game.Status.FINISHED).only("title", "setup", "owner"):
        if game.pk == saved.game_id or game.setup["name"][:80] == saved.name:
            return f"Its roles are a secret of {game.title}. You can share it when that game ends."
    return ""


def _require_room(user: User) -> None:
    if user.setups.count() >= MOST_SETUPS:
        raise RefusedError(
            f"You have {MOST_SETUPS} setups, which is the limit. Download and delete one first."
        )


def _columns(setup: Setup) -> dict[str, Any]:
    setup, source = storable(setup)
    return {
        "source": source,
        "updated_at": timezone.now(),
        "name": setup.name[:80],
        "ruleset": setup.ruleset,
        "secret": Draft(setup).secret,
        **_checked(setup),
    }


def _checked(setup: Setup) -> dict[str, Any]:
    verdict = check(setup)
    return {
        "seats": verdict.seats,
        "faults": verdict.faults,
        "warnings": verdict.warnings,
        "checked_by": EDITION,
    }


def storable(setup: Setup) -> tuple[Setup, str]:
    """Even a draft must be something that the editor can show and that exports as a file."""
    named = list(setup.named_roles())
    if len(named) > MOST_ENTRIES or len(set(named)) > MAX_KINDS:
        raise RefusedError(
            f"A setup can list {MOST_ENTRIES:,} roles in all, of {MAX_KINDS} different kinds."
        )
    if not setup.name.strip():
        raise RefusedError("The setup needs a name.")
    if any(CONTROL.search(text) for text in _texts(setup.model_dump())):
        raise RefusedError("The text holds a control character. Please retype it.")
    try:
        plain = {"ruleset": ruleset(setup.ruleset).id, "options": with_id_keys(setup.options)}
        setup = setup.model_copy(update=plain)
        source = setup_as_json(setup)
        setup_as_toml(Setup.model_validate_json(source))
    except UnplayableError as error:
        raise RefusedError(f"{capfirst(error.faults[0][:200])}.") from None
    except (TypeError, ValueError):
        raise RefusedError("A house rule has a value that no setup file can hold.") from None
    if len(source.encode()) > MAX_BYTES:
        raise RefusedError("The setup would be larger than the limit of 1 MB.")
    return setup, source


def _texts(value: Any) -> Iterator[str]:
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            waiting += [*value, *value.values()]
        elif isinstance(value, list | tuple):
            waiting += value
