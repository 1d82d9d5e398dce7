"""What fuzzing and timing have found. The long inputs took minutes when their cost was squared."""

import json

import pytest

from rules_engine import UnplayableError
from rules_engine.cli.script import script_from
from rules_engine.library.checked import read_dealer
from rules_engine.library.files import MAX_FAULTS, read_bytes
from rules_engine.proof.checks import verify
from rules_engine.proof.export import read_export
from tests.fuzz.seeds import SEEDS
from tests.fuzz.targets import TARGETS

SETUP = {"name": "A", "ruleset": "modern", "fill": {"vanilla_town": 4, "mafia_goon": 1}}
PLAYERS = {"Ann": "mafia_goon", **dict.fromkeys(["Bob", "Cat", "Dan", "Eve"], "vanilla_town")}
SCRIPT = {"ruleset": "modern", "players": PLAYERS}


def faults(read, content):
    with pytest.raises(UnplayableError) as caught:
        read((content if isinstance(content, str) else json.dumps(content, indent=0)).encode())
    return caught.value.faults


@pytest.mark.parametrize("parser", TARGETS)
def test_the_seeds_break_no_rule(parser):
    for seed in SEEDS[parser]()[:3]:
        TARGETS[parser](seed.encode())


@pytest.mark.parametrize(
    ("read", "table"),
    [
        (read_dealer, SETUP | {"roles": ["\ud800"]}),
        (script_from, SCRIPT | {"steps": ["Ann votes \udfff"]}),
        (script_from, SCRIPT | {"players": PLAYERS | {"\ud800": "doctor"}}),
    ],
)
def test_half_a_character_is_refused_in_words_that_can_be_shown(read, table):
    (fault,) = faults(read, table)
    assert b"is only half of a character" in fault.encode()


def test_a_whole_pair_and_a_backslash_are_no_halves():
    table = {"name": "\N{WOLF FACE} \\ud800"}
    assert read_bytes(json.dumps(table).encode()) == table


def test_unclosed_quotes_do_not_each_search_to_the_end():
    assert "not valid TOML" in faults(read_dealer, "a = True\n" + '\\"""\n' * 100_000)[0]
    assert "not a step" in faults(script_from, SCRIPT | {"steps": ["“ " * 100_000]})[0]


def test_a_fault_that_quotes_a_long_word_is_not_searched_to_its_end():
    assert "unknown ruleset" in faults(read_dealer, SETUP | {"ruleset": "a." * 200_000})[0]


def test_a_long_list_is_read_only_as_far_as_its_first_faults():
    found = faults(read_dealer, SETUP | {"roles": ["cop"] * 200 + [1] * 100_000})
    assert len(found) == MAX_FAULTS
    assert found[0].startswith("line 209: roles.201: ")


def test_a_fault_far_into_a_file_gets_no_line_rather_than_a_wrong_one():
    assert faults(read_dealer, SETUP | {"roles": ["a"] * 40_000 + [1]})[0].startswith("roles.40001")


def test_a_table_with_too_many_keys_is_refused_as_a_whole():
    table = SETUP | {"options": dict.fromkeys(map(str, range(6_000)), 1)}
    assert faults(read_dealer, table) == ("a table can have at most 5,000 keys, not 6,000",)


def test_a_die_finds_its_column_without_a_search():
    column = {"faces": list(range(1, 19_000)), "rows": [["doctor"]]}
    dealer = read_dealer(json.dumps(SETUP | {"rolls": [{"columns": [column]}]}).encode())
    assert dealer.line_ups == [("doctor", "mafia_goon", *["vanilla_town"] * 3)]


def test_an_export_is_checked_at_a_bounded_cost():
    table = json.loads(SEEDS["export"]()[0])
    export = read_export(json.dumps(table).encode())
    assert verify(export).outcome == "verified"
    assert "too many to check" in verify(export, budget=1).checks[3].faults[0]
    table["randomness"]["draws"] = [{}] * 100_000
    assert all("draws.1." in fault for fault in faults(read_export, table))
    table["game"]["seats"] *= 100
    assert "at most 100 are allowed" in faults(read_export, table)[0]
