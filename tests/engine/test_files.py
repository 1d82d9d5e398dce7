"""Setups and scripts as people save them, as the engine exports them, and as schemas."""

import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from rules_engine import UnplayableError, setup_sources, setups
from rules_engine.cli.main import main
from rules_engine.cli.schemas import schema
from rules_engine.cli.script import read_script
from rules_engine.library.checked import read_dealer
from rules_engine.library.exports import setup_as_json, setup_as_toml
from rules_engine.library.files import MAX_BYTES, parse, read_bytes
from rules_engine.rules.setup import Setup

SETUP = '''name = "Zoë's coin"
description = """A doctor, or not.
"quoted" # and [no] comment"""
ruleset = "modern"  # "mafia_gon"
roles = [
    "mafia_roleblocker",
    "tracker",
]
fill = { vanilla_town = 5, mafia_goon = 2 }

[options]
flip = "side"
hammer = true

[[rolls]]
faces = [["doctor"], ["bodyguard"]]

[[rolls]]
dice = 1

[[rolls.columns]]
faces = [1, 2]
rows = [["voyeur"]]
'''
THREE = '["mafia_goon", "doctor", "tracker"]'
SCRIPT = """ruleset = "classic"
steps = [
    "Ann kills Bob",
    "end",
]

[options]
flip = "role"

[players]
Ann = "mafia_don"
Bob = "innocent"
Cat = "doctor"
True = "innocent"
"""


def as_json(text):
    return json.dumps(tomllib.loads(text), indent=1, ensure_ascii=False)


def dealt(raw):
    dealer = read_dealer(raw.encode() if isinstance(raw, str) else raw)
    return dealer.setup.name, dealer.rules, dealer.line_ups


def faults(read, text):
    with pytest.raises(UnplayableError) as caught:
        read(text)
    return caught.value.faults


@pytest.fixture
def scripted(tmp_path):
    def read(text):
        (tmp_path / "game").write_text(text, encoding="utf-8")
        return read_script(tmp_path / "game")

    return read


@pytest.mark.parametrize("text", [SETUP, as_json(SETUP)], ids=["toml", "json"])
def test_a_setup_reads_the_same_however_it_was_saved(text):
    loud = text.replace("mafia_goon", "Mafia Goon").replace("Mafia Goon =", '"Mafia Goon" =')
    for word in ("rolls", "faces", "columns", "dice", "flip", "side", "true", "modern", "voyeur"):
        loud = loud.replace(word, word.title())
    saved = [
        text.replace("\n", "\r\n").encode("utf-8-sig"),
        *(text.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")),
        loud,
    ]
    assert [dealt(raw) for raw in saved] == [dealt(SETUP)] * len(saved)


@pytest.mark.parametrize("convert", [str, as_json], ids=["toml", "json"])
@pytest.mark.parametrize(
    ("text", "old", "new", "hint"),
    [
        (SETUP, '"tracker"', '"traker"', 'did you mean "tracker"?'),
        (SETUP, "mafia_goon", "mafia_gon", 'did you mean "mafia_goon"?'),
        (SETUP, '"voyeur"', '"voyuer"', 'did you mean "voyeur"?'),
        (SETUP, '"modern"', '"modren"', 'did you mean "modern"?'),
        (SETUP, "description", "descripton", 'did you mean "description"?'),
        (SETUP, "dice", "dise", 'did you mean "dice"?'),
        (SETUP, "rows", "rws", 'did you mean "rows"?'),
        (SETUP, "hammer", "hamer", 'did you mean "hammer"?'),
        (SETUP, '"side"', '"sides"', 'did you mean "side"?'),
        (SETUP, "dice = 1", "dice = 99", "less than or equal to 12"),
        (SETUP, "description", "opening", "a house rule goes under [options]"),
        (SCRIPT, '"doctor"', '"docter"', 'did you mean "doctor"?'),
        (SCRIPT, "kills Bob", "kills Rob", 'did you mean "Bob"?'),
        (SCRIPT, "kills Bob", "kils Bob", 'did you mean "kills"?'),
        (SCRIPT, '"role"', '"roles"', 'did you mean "role"?'),
        (SCRIPT, "steps", "stepps", 'did you mean "steps"?'),
    ],
    ids=lambda value: value[:12],
)
def test_a_slip_is_given_its_line_and_a_suggestion(scripted, convert, text, old, new, hint):
    written = convert(text.replace(old, new))
    wrong = new.rpartition(" = ")[2]
    lines = enumerate(written.splitlines(), 1)
    (line,) = [number for number, words in lines if wrong in words.partition("  #")[0]]
    (fault,) = [f for f in faults(dealt if text is SETUP else scripted, written) if hint in f]
    assert fault.startswith(f"line {line}: ")


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        (SETUP.replace("hammer", "Flip"), "line 13: ", '"flip" is given twice'),
        (SETUP.replace("2 }", '2, "Mafia Goon" = 3 }'), "line 9: ", "is given twice"),
        ('{"name": "a",\n"name": "b"}', "line 2: ", '"name" is given twice'),
        (SETUP.replace('"side"', "side"), "line 12: not valid TOML", "put text in quotes"),
        (SETUP.replace('"side"', "“side”"), "line 12: not valid TOML", "not curly ones"),
        (SETUP.replace("mafia_goon", "Mafia Goon"), "line 9: not valid TOML", '"Mr Dan" ='),
        ('{"name": "a",\n"roles": ["b",]\n}', "line 2: not valid JSON", "comma before ] or }"),
        (SETUP.replace("hammer", "half_voice"), "line 13: ", "(wipeout)"),
        (SETUP.replace("Zoë's coin", " "), "line 1: ", "the name is empty"),
        (
            '{"name": "\\ud800", "ruleset": "modern", "roles": ' + THREE + "}",
            "line 1: ",
            "retype it",
        ),
        ("a" + '."b c"' * 100_000 + " = 1", "the file is nested", "too deeply"),
        (SETUP + "#" * MAX_BYTES, "the file is larger", "1 MB"),
    ],
    ids=lambda value: value[-12:],
)
def test_what_is_ambiguous_or_malformed_is_refused_at_its_line(text, start, end):
    (fault,) = faults(dealt, text)
    assert fault.startswith(start)
    assert fault.endswith(end)


def test_more_than_a_hundred_seats_are_refused(scripted):
    def setup(town):
        roles = ["mafia_goon"] + ["vanilla_town"] * town
        return f'name = "Big"\nruleset = "modern"\nroles = {roles}'

    assert read_dealer(setup(99).encode()).seats == 100
    for town in (100, 50_000):
        assert "100" in faults(dealt, setup(town))[0]
    crowd = SCRIPT + "".join(f'P{number} = "innocent"\n' for number in range(97))
    assert faults(scripted, crowd) == ("line 10: players: at most 100 are allowed, not 101",)


words = st.text(st.characters(codec="utf-8"), max_size=12) | st.sampled_from(
    ["True", "a\N{NO-BREAK SPACE}b", "a\r\nb", '"""', "```", "\x1a"]
)
rows = st.lists(words, max_size=3)
any_setup = st.builds(
    Setup,
    name=words.filter(str.strip),
    description=words,
    ruleset=words,
    options=st.dictionaries(words, st.booleans() | st.integers(-9, 9) | words | rows, max_size=3),
    roles=rows,
    fill=st.dictionaries(words, st.integers(0, 100), max_size=2),
    rolls=st.lists(
        st.fixed_dictionaries(
            {"dice": st.integers(-2, 2), "faces": st.lists(rows, min_size=1, max_size=3)}
        ),
        max_size=2,
    ),
)


def assert_round_trip(setup):
    for export, load in ((setup_as_toml, tomllib.loads), (setup_as_json, json.loads)):
        text = export(setup)
        assert load(text)["format"] == setup.format
        assert parse(Setup, read_bytes(text.encode())) == setup


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(any_setup)
def test_any_exported_setup_reads_back_the_same(setup):
    assert_round_trip(setup)


def test_every_shipped_setup_survives_export_and_fits_the_schema():
    Draft202012Validator.check_schema(schema("setup"))
    validator = Draft202012Validator(schema("setup"))
    for setup_id, source in setup_sources().items():
        assert_round_trip(setups()[setup_id])
        validator.validate(tomllib.loads(source))
        validator.validate(json.loads(setup_as_json(setups()[setup_id])))
    for old, new in [("hammer", "hamer"), ('"side"', '"sides"'), ("dice = 1", "dice = 99")]:
        assert not validator.is_valid(tomllib.loads(SETUP.replace(old, new)))


def test_the_command_line_prints_schemas_and_exports(capsys):
    assert main(["schema", "script"]) == 0
    printed = json.loads(capsys.readouterr().out)
    Draft202012Validator.check_schema(printed)
    validator = Draft202012Validator(printed)
    assert validator.is_valid(tomllib.loads(SCRIPT) | {"$schema": "script-1.json"})
    assert not validator.is_valid(tomllib.loads(SCRIPT.replace("steps", "stepps")))
    for flags in ([], ["--json"]):
        assert main(["export", "d6", *flags]) == 0
        assert dealt(capsys.readouterr().out) == dealt(setup_sources()["d6"])


def test_a_file_may_name_its_schema():
    assert dealt(json.dumps(tomllib.loads(SETUP) | {"$schema": "setup-1.json"})) == dealt(SETUP)


@pytest.mark.parametrize("name", ["Zoë", "São João", "Größe", "à la “Café”", "Ægir – £5", "¿Qué?"])
def test_western_names_in_windows_1252_are_read_rightly(name):
    assert read_bytes(f'name = "{name}"'.encode("cp1252")) == {"name": name}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Мафия", "cp1251"),
        ("Ёж", "cp1251"),
        ("Аня", "koi8_r"),
        ("Michał", "cp1250"),
        ("Łukasz", "cp1250"),
        ("Małgosia", "cp1250"),
        ("Μαφία", "cp1253"),
        ("狼人杀", "gbk"),
    ],
)
def test_another_code_page_is_refused_and_not_misread(name, encoding):
    text = f'format = 1\nname = "{name}"'
    assert read_bytes(text.encode())["name"] == name
    with pytest.raises(UnplayableError, match=r"line 2: .* save the file as UTF-8"):
        read_bytes(text.encode(encoding))
