"""Rule cases as data. Only the keys under a case's `expect` are compared."""

import json
import tomllib
from pathlib import Path

import pytest

from rules_engine.cli.play import play, report, summary
from rules_engine.cli.script import read_script


def cases():
    for path in sorted((Path(__file__).parent / "cases").glob("*.toml")):
        book = tomllib.loads(path.read_text(encoding="utf-8"))
        for case in book["case"]:
            yield pytest.param(book["ruleset"], case, id=f"{path.stem}: {case['name']}")


@pytest.mark.parametrize(("ruleset", "case"), list(cases()))
def test_the_ruling_holds_whatever_is_drawn(ruleset, case, tmp_path):
    script = {key: value for key, value in case.items() if key not in ("name", "expect")}
    expected = {"refused": [], **case["expect"]}
    path = tmp_path / "script.json"
    for seed in range(3):
        path.write_text(json.dumps({"ruleset": ruleset, "seed": seed, **script}))
        played = play(read_script(path))
        got = summary(played)
        got["roles"] = {name: got["roles"][name] for name in expected.get("roles", {})}
        assert {key: got[key] for key in expected} == expected, "\n".join(report(played))
