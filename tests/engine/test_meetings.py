"""Each library role against a block, a doctor, a redirect and a track."""

import json
import tomllib
from pathlib import Path

import pytest

from rules_engine import make_rules, rulesets
from rules_engine.cli.play import play, report, summary
from rules_engine.cli.script import read_script
from rules_engine.library.shipped import library

BOOK = Path(__file__).parent / "cases" / "library" / "meetings.toml"
MEETINGS = tomllib.loads(BOOK.read_text(encoding="utf-8"))["meeting"]
OTHERS = {
    "alone": [],
    "blocked": ["Dan targets Ann"],
    "protected": ["Eve targets Bob"],
    "redirected": ["Fay targets Ann and Cat"],
    "tracked": ["Gus targets Ann"],
}


@pytest.mark.parametrize("meeting", MEETINGS, ids=lambda meeting: meeting["role"])
def test_a_role_meets_block_protect_redirect_and_track(meeting, tmp_path):
    players = {"Ann": meeting["role"], "Bob": meeting.get("bob", "mafia_goon")}
    players |= {"Cat": "vanilla_town", "Dan": "roleblocker", "Eve": "doctor", "Fay": "redirector"}
    players |= {"Gus": "tracker", "Hal": "mafia_goon", "Ivy": "vanilla_town"}
    players |= {"Joe": meeting.get("joe", "vanilla_town")}
    script = {
        "ruleset": "modern",
        "start": "night",
        "seed": 1,
        "options": {"kill_mandatory": False},
    }
    path = tmp_path / "script.json"
    for name, steps in OTHERS.items():
        steps_played = [*steps, *meeting["steps"], "end"]
        path.write_text(json.dumps(script | {"players": players, "steps": steps_played}))
        played = play(read_script(path))
        got, story = summary(played), f"{name}\n" + "\n".join(report(played))
        assert got["refused"] == [], story
        if name == "tracked":
            assert got["results"]["Gus"] == [meeting[name]], story
            continue
        dealt = dict(zip(players, played.script.line_up, strict=True))
        got["roles"] = {who: role for who, role in got["roles"].items() if role != dealt[who]}
        seats = zip(players, played.state.seats, strict=True)
        got["shown"] = [who for who, seat in seats if seat.shown_role]
        outcome = {key: got[key] for key in ("deaths", "results", "roles", "shown") if got[key]}
        assert outcome == meeting[name], story


def test_every_library_role_has_its_meetings():
    assert {meeting["role"] for meeting in MEETINGS} >= library().roles.keys()


def test_every_power_of_the_modern_roles_has_its_meetings():
    rules = make_rules("modern", [meeting["role"] for meeting in MEETINGS])
    assert set(rules.abilities) >= set(rulesets()["modern"].abilities)
