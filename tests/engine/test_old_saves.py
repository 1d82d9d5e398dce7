"""Games last weeks, and upgrades land in the middle of them. Never regenerate these files."""

import json
import random
from pathlib import Path

import pytest

import rules_engine
from tests.engine.random_play import play_out

SAVES = sorted((Path(__file__).parent / "saves").glob("*.json"))


def holds(now, then):
    """Later releases may add fields, but must keep every stored value."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("path", SAVES, ids=lambda path: path.stem)
def test_a_game_saved_in_play_opens_whole_and_plays_to_its_end(path):
    saved = json.loads(path.read_text())
    state = rules_engine.load(saved)
    assert holds(rules_engine.save(state)["state"], saved["state"])
    *_, last = play_out(state, random.Random(1))
    assert last.after.ending


def test_every_ruleset_has_a_save():
    rulesets = {json.loads(path.read_text())["state"]["rules"]["id"] for path in SAVES}
    assert rulesets == set(rules_engine.rulesets())
