"""Games last weeks, and upgrades land in the middle of them. Never regenerate these files."""

import json
import random
from pathlib import Path

import pytest

import rules_engine
from rules_engine.saves import SAVE_FORMAT, load_event
from rules_engine.upgrades import STATE_UPGRADES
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
    then = saved["state"]
    for older in range(saved["format"], SAVE_FORMAT):
        then = STATE_UPGRADES[older](then)
    assert holds(rules_engine.save(state)["state"], then)
    assert holds(then["rules"], saved["state"]["rules"])
    assert saved == json.loads(path.read_text())
    *_, last = play_out(state, random.Random(1))
    assert last.after.ending


def test_every_ruleset_has_a_save():
    rulesets = {json.loads(path.read_text())["state"]["rules"]["id"] for path in SAVES}
    assert rulesets == set(rules_engine.rulesets())


def opened(name):
    return rules_engine.load(json.loads((SAVES[0].parent / f"format-1-{name}.json").read_text()))


def test_variants_keep_what_format_1_held_for_them():
    assert opened("mayor").kept == {"mayor": 3, "mouthpiece": 1}
    assert opened("name-in-blood").kept["name_in_blood"] == ((7, 5), (1, 6))
    assert opened("mouthpiece").kept["autokill_days"] == ((1, 1), (2, 1), (4, 1), (7, 1))


def test_a_logged_count_keeps_the_mayors_second_vote():
    logged = {"type": "VotingClosed", "audience": {"public": True}, "votes": [[0, 1], [2, 0]]}
    event = load_event(logged | {"hammered": False, "mayor": 2, "weights": [[0, 3]]})
    assert event.weights == ((0, 3), (2, 2))


def test_a_damaged_save_of_format_1_is_refused_without_its_secrets():
    with pytest.raises(
        rules_engine.UnplayableError, match=r"^this save is damaged, and cannot be upgraded$"
    ):
        rules_engine.load({"format": 1, "draws": 1, "state": {"seats": ["mafia_don"]}})


def test_seats_of_format_1_get_their_sides_powers_and_gifts():
    state = opened("gifts")
    then = json.loads((SAVES[0].parent / "format-1-gifts.json").read_text())["state"]["seats"]
    for number, seat in enumerate(state.seats):
        assert (seat.side, seat.powers) == (state.role(number).side, state.role(number).powers)
        gifts = [held["what"] for held in then[number]["conditions"] if held["kind"] == "gift"]
        assert [item.ability for item in seat.items] == gifts
    assert any(seat.items for seat in state.seats)
