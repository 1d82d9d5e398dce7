"""The manual's scripts, setups, commands and Python run as they are printed."""

import doctest
import runpy
from pathlib import Path
from unittest import mock

import pytest

from rules_engine import catalogue
from rules_engine.abilities import ABILITIES
from rules_engine.bots import Claim, talk
from rules_engine.cli.main import main
from rules_engine.library import name_reader
from rules_engine.library.files import parse, read_file
from rules_engine.library.shipped import Library, library
from tests.docs.manual import ENGINE, FILES, commands, examples, shell_commands


@pytest.fixture(autouse=True)
def _files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, example in FILES.items():
        Path(name).write_text(example.text, encoding="utf-8")


@pytest.fixture
def additions(monkeypatch):
    """The role and the ability that the manual adds."""
    added = parse(Library, {"sides": {}, "chats": {}} | read_file(Path("roles.toml")))
    # Made first, so that it is not cached with the additions in it.
    catalogue("modern")
    monkeypatch.setitem(library().roles, "bouncer", added.roles["bouncer"])
    name_reader.index.cache_clear()
    with mock.patch.dict(ABILITIES):
        runpy.run_path("sniff.py")
        yield
    name_reader.index.cache_clear()


def run(words):
    assert words[: len(ENGINE)] == ENGINE
    return main(words[len(ENGINE) :])


@pytest.mark.parametrize("example", examples("console"), ids=str)
def test_a_command_prints_what_the_page_shows(example, request, capsys):
    if example.page == FILES["sniff.py"].page:
        request.getfixturevalue("additions")
    command, shown = example.text.split("\n", 1)
    (words,) = commands(command.removeprefix("$ "))
    assert (run(words), capsys.readouterr().out) == (0, shown)


@pytest.mark.parametrize(
    "words", [words for words in shell_commands(*ENGINE) if "verify" not in words], ids=" ".join
)
def test_a_command_whose_output_is_not_shown_succeeds(words, capsys):
    assert run(words) == 0
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", sorted({example.page for example in examples("pycon")}))
def test_a_pages_python_runs_as_one_session(page):
    session = "\n".join(example.text for example in examples("pycon", page))
    found = doctest.DocTestParser().get_doctest(session, {}, page, None, 0)
    result = doctest.DocTestRunner().run(found)
    assert result.attempted
    assert not result.failed


def test_a_fault_reads_as_shown(capsys):
    (shown,) = examples("text", "scripts.md")
    misspelt = FILES["coin.toml"].text.replace("mafia_goon", "mafia_gon")
    Path("coin.toml").write_text(misspelt, encoding="utf-8")
    assert (main(["deal", "coin.toml"]), capsys.readouterr().err) == (2, shown.text)


def test_bots_understand_the_claim_that_is_shown():
    (shown,) = examples("text", "odds.md")
    heard = talk.hear([(3, shown.text)], ["Ada", "Bruno", "Cleo", "Dan"], [])
    assert heard == [Claim(3, "Cop", verdicts=((0, True), (1, False)), leans=((2, False),))]
