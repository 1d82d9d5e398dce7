"""The engine's pages say what the engine does."""

import doctest
import re
import shlex
import tomllib
from pathlib import Path

import pytest

from rules_engine import rulesets
from rules_engine.cli.main import main
from rules_engine.rules.house_rules import HouseRules

DOCS = Path(__file__).parents[2] / "docs"
RULES = (DOCS / "rules.md").read_text(encoding="utf-8")
HOUSE = (DOCS / "house-rules.md").read_text(encoding="utf-8")
SCRIPTS = (DOCS / "scripts.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", SCRIPTS, re.DOTALL | re.MULTILINE)


@pytest.mark.parametrize("name", HouseRules.model_fields)
def test_every_house_rule_is_listed_with_its_values_and_defaults(name):
    (row,) = re.findall(rf"^\| `{name}` \|(.*)\|$", HOUSE, re.MULTILINE)
    meaning, *defaults = (cell.strip(" `") for cell in row.split("|"))
    for choice in HouseRules.model_json_schema()["properties"][name].get("enum", ()):
        assert f"`{choice}`" in meaning
    for ruleset, written in zip(
        ("classic", "modern", "tabletop", "city", "ghosts"), defaults, strict=True
    ):
        default = rulesets()[ruleset].options.model_dump()[name]
        if isinstance(default, tuple):
            assert ", ".join(default) == written
        elif isinstance(default, str):
            assert default == written
        else:
            assert tomllib.loads(f"value = {written}")["value"] == default


@pytest.mark.parametrize("ruleset", rulesets())
def test_every_role_is_listed_under_its_ruleset(ruleset):
    section = RULES.split(f"\n## {rulesets()[ruleset].name}\n")[1].split("\n## ")[0]
    assert [role for role in rulesets()[ruleset].roles if f"`{role}`" not in section] == []


@pytest.mark.parametrize("session", blocks("console"), ids=lambda text: text.splitlines()[0])
def test_a_command_prints_what_the_page_shows(session, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for file in blocks("toml"):
        Path(file.splitlines()[0].removeprefix("# ")).write_text(file, encoding="utf-8")
    command, shown = session.split("\n", 1)
    assert main(shlex.split(command.removeprefix("$ python -m rules_engine"))) == 0
    assert capsys.readouterr().out == shown


def test_the_python_examples_run():
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "docs", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted
    assert not result.failed
