"""A game's state as its rows hold it: the engine's save, with a digest in place of the rules.

The rules are three quarters of a save and seldom change. Stored apart, they need not be read by
each page, or written by each vote.
"""

import hashlib
import json
from functools import lru_cache
from typing import Any

import rules_engine
from games.models import Game, SavedRules
from rules_engine import State
from rules_engine.rules.ruleset import Ruleset
from rules_engine.saves import load_rules

Json = dict[str, Any]


def state_in(saved: Json | None) -> State:
    """An engine save that holds its own rules is read too."""
    digest = _digest_in(saved)
    return rules_engine.load(saved or {}, rules=_rules(digest) if digest else None)


def put_state(game: Game, state: State) -> None:
    """The caller holds the game's lock, and saves its row."""
    digest = _digest_in(game.state)
    if not (digest and state.rules is _rules(digest)):
        digest = _store(game, state.rules)
    game.state = rules_engine.save(state, with_rules=False) | {"rules": digest}


def _digest_in(saved: Json | None) -> str:
    return str((saved or {}).get("rules", ""))


def _store(game: Game, rules: Ruleset) -> str:
    text = rules.model_dump_json()
    digest = hashlib.sha256(text.encode()).hexdigest()
    SavedRules.objects.get_or_create(game=game, digest=digest, defaults={"rules": json.loads(text)})
    _rules(digest)  # Rules that cannot be read back must stop this move, and not the next.
    return digest


@lru_cache(maxsize=128)
def _rules(digest: str) -> Ruleset:
    """Any game's row will do, and none can go stale: the digest is of what it holds."""
    return load_rules(SavedRules.objects.filter(digest=digest)[:1].get().rules)
