"""The manual lists rules, roles, keys, functions and modules as the code has them."""

import inspect
import pkgutil
import re
import tomllib

import pytest

from rules_engine import catalogue, rulesets, setups
from rules_engine.library.shipped import library
from rules_engine.rules.additions import OwnChat, OwnRole, OwnSide
from rules_engine.rules.house_rules import HouseRules
from rules_engine.rules.setup import Roll, Setup
from tests.docs.manual import PAGES, ROOT, code_in, table

RULES, HOUSE = PAGES["rules.md"], PAGES["house-rules.md"]
ROLES, SETUPS = PAGES["roles.md"], PAGES["setups.md"]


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


def test_every_library_role_and_modifier_is_listed():
    words = [f"`{id_}`" for id_ in library().roles]
    words += [f"`{p.ability}`" for role in library().roles.values() for p in role.powers]
    words += [m.title.replace("X", "3" if m.id == "night" else "2") for m in catalogue().modifiers]
    assert [word for word in words if word not in ROLES] == []


def test_every_key_goal_and_standard_setup_is_listed():
    words = [
        key for model in (Setup, Roll, OwnRole, OwnSide, OwnChat) for key in model.model_fields
    ]
    words += [win.id for win in catalogue().wins]
    words += [id_ for id_, setup in setups().items() if setup.ruleset == "modern"]
    assert [word for word in words if f"`{word}`" not in SETUPS] == []


def calls():
    rows = re.findall(r"^\| (`.*?) \|", PAGES["engine.md"] + PAGES["scripts.md"], re.MULTILINE)
    return [
        span
        for row in rows
        for span in code_in(row)
        if re.fullmatch(r"(?!event\.)[\w.]+\(.*\)", span)
    ]


@pytest.mark.parametrize("call", calls())
def test_a_listed_function_takes_the_arguments_shown(call):
    name, _, arguments = call.removesuffix(")").partition("(")
    function = pkgutil.resolve_name(
        f"rules_engine.{name}" if "." in name else f"rules_engine:{name}"
    )
    inspect.signature(function).bind(*filter(None, arguments.split(", ")))


def test_the_subjects_are_listed_in_their_order_and_have_one_name_everywhere():
    listed = [code_in(row[0])[0] for row in table("architecture.md", "Subject")]
    contracts = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    (layers,) = (
        c["layers"] for c in contracts["contracts"] if c.get("containers") == ["games.play"]
    )
    assert listed == layers
    for home in ("games/play", "games/pages", "templates/games", "tests/games"):
        assert [subject for subject in listed if not (ROOT / home / subject).is_dir()] == []


def test_the_picture_of_the_layout_has_every_package_of_games():
    (picture,) = re.findall(
        r"```text\n(.*?)```", (ROOT / "docs/architecture.md").read_text(), re.DOTALL
    )
    packages = {path.parent.name for path in ROOT.glob("games/*/__init__.py")}
    djangos_own = {"management", "migrations", "templatetags"}
    assert set(re.findall(r"(\w+)/", picture)) == packages - djangos_own | {"games", "rules_engine"}
