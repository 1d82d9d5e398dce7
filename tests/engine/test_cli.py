import json
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from rules_engine.cli.main import main

SCRIPT = """ruleset = "classic"
steps = ["Ann kills Bob", "Cat targets Cat", "Cat targets Bob", "end", "'Zoë Lee' votes Ann", "end"]

[players]
Ann = "mafia_don"
Bob = "innocent"
Cat = "doctor"
"Zoë Lee" = "innocent"
"""
SUMMARY = {
    "phase": "over",
    "deaths": ["Ann"],
    "flips": {"Ann": "mafia"},
    "roles": {"Ann": "mafia_don", "Bob": "innocent", "Cat": "doctor", "Zoë Lee": "innocent"},
    "results": {},
    "refused": [2],
    "winners": ["Bob", "Cat", "Zoë Lee"],
}


@pytest.fixture
def run(capsys):
    return lambda *args: (main([str(arg) for arg in args]), *capsys.readouterr())


@pytest.fixture
def write(tmp_path):
    def write(content, name="game.toml"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def test_the_module_runs_as_a_command(write):
    command = [sys.executable, "-m", "rules_engine", "play", "--json", write(SCRIPT)]
    done = subprocess.run(command, capture_output=True, check=True, cwd=Path(__file__).parents[2])
    assert json.loads(done.stdout) == SUMMARY


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(tomllib.loads(SCRIPT)),
        json.dumps(tomllib.loads(SCRIPT) | {"options": None, "start": None}),
        SCRIPT.replace("\n", "\r\n").encode("utf-8-sig"),
        SCRIPT.encode("utf-16"),
        SCRIPT.encode("cp1252"),
        SCRIPT.replace("mafia_don", "Mafia Don").replace("Ann kills", "ann  KILLS"),
        "```toml\n" + SCRIPT.replace(" = ", " =\N{NO-BREAK SPACE}") + "```\n",
        SCRIPT.replace("Ann kills Bob", "**Ann kills Bob**").replace('"end"', '"End."'),
        SCRIPT.replace("classic", "ｃｌａｓｓｉｃ"),
    ],
    ids=["json", "nulls", "windows", "utf-16", "cp1252", "typed", "pasted", "bold", "full-width"],
)
def test_a_script_reads_the_same_however_it_was_saved(run, write, content):
    status, out, _ = run("play", "--json", write(content))
    assert (status, json.loads(out)) == (0, SUMMARY)


def test_the_readable_game_gives_its_reasons(run, write):
    _, out, _ = run("play", write(SCRIPT))
    assert "Step 2 (Cat targets Cat) is refused. You cannot choose yourself." in out
    assert "Bob was saved by Cat." in out
    assert out.endswith("The Town wins: Bob, Cat and Zoë Lee.\n")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (SCRIPT, "", "the file is empty"),
        ("[players]", "[players", "not valid TOML"),
        (SCRIPT, '{"ruleset": }', "not valid JSON"),
        (SCRIPT, '{"players": {"Ann": "doctor", "Ann": "lover"}}', '"Ann" is given twice'),
        ('"classic"', '"clasic"', 'unknown ruleset "clasic"; did you mean "classic"?'),
        ('"doctor"', '"docter"', 'player Cat: unknown role "docter"'),
        ('"doctor"', '"tracker"', 'to borrow it, write "modern.tracker"'),
        ("kills Bob", "kills Rob", 'step 1 (Ann kills Rob): unknown player "Rob"'),
        ("kills Bob", "hugs Bob", "not a step"),
        ("kills Bob", r"hugs\nBob", r"step 1 (Ann hugs\nBob)"),
        (SCRIPT, "// mine\n{}", "not valid JSON"),
        ("[players]", "[options]\nhamer = true\n[players]", 'unknown option "hamer"'),
        ("[players]", '[options]\nflip = "all"\n[players]', "options.flip"),
        ("[players]", '[players]\nANN = "innocent"', "two players are called"),
        ("[players]", '[players]\nNobody = "innocent"', 'cannot be called "Nobody"'),
        ('"mafia_don"', '"innocent"', "no mafia"),
        ('"doctor"', '"fishing_brother"', "needs exactly 2, not 1"),
        ('"doctor"', '"activated_alien"', "never dealt"),
    ],
    ids=lambda value: value[:25],
)
def test_an_unplayable_script_is_named_with_the_cause(run, write, old, new, cause):
    path = write(SCRIPT.replace(old, new))
    status, out, err = run("play", path)
    assert (status, out) == (2, "")
    assert err.startswith(f"{path}: ")
    assert cause in err


def test_a_missing_file_does_not_stop_the_others(run, write, tmp_path):
    good, missing = write(SCRIPT), tmp_path / "missing.toml"
    status, out, err = run("play", "--json", good, missing, good)
    assert (status, [json.loads(line) for line in out.splitlines()]) == (2, [SUMMARY, SUMMARY])
    assert err.startswith(f"{missing}: cannot be read")


def test_a_seed_repeats_a_series_of_different_deals(run):
    command = ("deal", "d6", "--seed", 1, "--count", 5, "--json")
    status, out, _ = run(*command)
    assert (status, len(set(out.splitlines()))) == (0, 5)
    assert run(*command)[1] == out


def test_deals_without_a_seed_differ(run):
    assert run("deal", "classic-20")[1] != run("deal", "classic-20")[1]


def test_a_setup_file_is_dealt(run, write):
    setup = 'name = "Mine"\nruleset = "modern"\nroles = ["classic.alien", "mafia_goon"]\n'
    status, out, _ = run("deal", write(setup + "fill = { vanilla_town = 2 }"), "--json")
    assert status == 0
    assert sorted(json.loads(out)) == ["classic.alien", "mafia_goon", *["vanilla_town"] * 2]


def test_a_setup_file_of_a_later_format_is_refused(run, write):
    setup = 'name = "Mine"\nruleset = "modern"\nfill = { vanilla_town = 2, mafia_goon = 1 }\n'
    assert run("deal", write(setup + 'format = "1"'))[0] == 0
    status, _, err = run("deal", write(setup + "format = 3\nnovelty = true"))
    assert status == 2
    assert err.partition(": ")[2] == (
        "line 4: the file says it is in format 3, and this release of Mafiasite reads only"
        " format 2; upgrade Mafiasite, or set format to 2 if you wrote the file yourself\n"
    )


def test_an_unknown_or_broken_setup_is_named_with_the_cause(run, write):
    assert run("deal", "clasic-7") == (
        2,
        "",
        'clasic-7: no setup or file has that name; did you mean "classic-7"?\n',
    )
    path = write('name = "Mine"')
    assert run("deal", path) == (2, "", f'{path}: "ruleset" is missing\n')
