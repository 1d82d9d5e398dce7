"""The pages on roles and setups say what the engine does."""

import doctest
import re
import runpy
import shlex
from pathlib import Path

import pytest

from rules_engine import catalogue, setups
from rules_engine.abilities import ABILITIES
from rules_engine.cli.main import main
from rules_engine.library import role_book
from rules_engine.library.files import parse, read_file
from rules_engine.library.shelf import Library, library
from rules_engine.rules.additions import OwnChat, OwnRole, OwnSide
from rules_engine.rules.setup import Roll, Setup

DOCS = Path(__file__).parents[2] / "docs"
ROLES = (DOCS / "roles.md").read_text(encoding="utf-8")
SETUPS = (DOCS / "setups.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", ROLES + SETUPS, re.DOTALL | re.MULTILINE)


@pytest.fixture
def examples(tmp_path, monkeypatch):
    """The pages' files, with their new role and their new ability in place."""
    monkeypatch.chdir(tmp_path)
    for file in blocks("(?:toml|python)"):
        Path(file.splitlines()[0].removeprefix("# ")).write_text(file, encoding="utf-8")
    added = parse(Library, {"sides": {}, "chats": {}} | read_file(Path("roles.toml")))
    # Made first, so that it is not cached with the additions in it.
    catalogue("modern")
    monkeypatch.setitem(library().roles, "bouncer", added.roles["bouncer"])
    role_book._index.cache_clear()
    runpy.run_path("sniff.py")
    yield
    del ABILITIES["sniff"]
    role_book._index.cache_clear()


@pytest.mark.parametrize("session", blocks("console"), ids=lambda text: text.splitlines()[0])
def test_a_command_prints_what_the_page_shows(session, examples, capsys):
    command, shown = session.split("\n", 1)
    assert main(shlex.split(command.removeprefix("$ python -m rules_engine"))) == 0
    assert capsys.readouterr().out == shown


def test_the_python_examples_run(examples):
    found = doctest.DocTestParser().get_doctest("\n".join(blocks("pycon")), {}, "docs", None, 0)
    result = doctest.DocTestRunner().run(found)
    assert result.attempted
    assert not result.failed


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
