import json

import pytest

from games.table_mode.names import name_faults
from games.table_mode.pasting import read_list

NAMES = ["Ann", "Old Tom", "Zoë", "Dr. Moth", "Mary-Jo O'Hara"]
ODD = ["Ann (she/her)", "4096", "007", "Bob [SE]", "[IC] Cat (late, maybe)", "AC/DC", "3.14"]


def read_names(text):
    return read_list(text).names


@pytest.mark.parametrize(
    "pasted",
    [
        *(between.join(NAMES) for between in ("\n", "\r\n\r\n", ",", " ; ", "\t", " | ", " / ")),
        *(between.join(NAMES) for between in (" • ", "，", " - ", ",\n")),
        *(
            between.join(mark.format(n) + name for n, name in enumerate(NAMES, 1))
            for mark in ("{}. ", "{})", "({}) ")
            for between in ("\n", " ", ", ")
        ),
        *(
            "\n".join(mark.format(n) + name for n, name in enumerate(NAMES, 1))
            for mark in ("{} ", "#{} ", "{} - ", "{}: ", "{}\t", "- ", "* ", "• ", "- [x] ", "@")
        ),
        "Players:\n\nAnn\n  Old\u00a0 Tom \n---\nZoe\u0308\nDr. Moth\nMary-Jo O'Hara\u200b\n",
        "Friday club\nNo\tName\tPaid\n" + "\n".join(f"{n}\t{x}\tyes" for n, x in enumerate(NAMES)),
        "Tonight: Ann, Old Tom, Zoë, Dr. Moth and Mary-Jo O'Hara.",
        "Ann, Old Tom, Zoë, Dr. Moth, and Mary-Jo O'Hara",
        '\ufeffName\n"Ann"\n"Old Tom"\n"Zoë"\n"Dr. Moth"\n"Mary-Jo O\'Hara"',
    ],
)
def test_a_list_reads_the_same_however_it_is_written(pasted):
    assert read_names(pasted) == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["50 Cent", "Ann 2", "🦊", "Tom and Jerry", "Bob B."],
        ["1", "2", "3", "4", "5"],
        ["Ян", "李"],
    ],
)
def test_unusual_names_are_kept(names):
    assert read_names("\n".join(names)) == names


def test_spaces_separate_names_only_when_nothing_else_does():
    assert read_names("Ann Bob Cat Dan and Eve") == ["Ann", "Bob", "Cat", "Dan", "Eve"]


def test_every_fault_of_a_list_is_explained():
    few, twice, long = name_faults(["Ann", "ANN", "x" * 31])
    assert "this list has 3" in few
    assert "“Ann” is on the list 2 times" in twice
    assert "give each a line" in long


@pytest.mark.parametrize(
    "pasted",
    [
        *(between.join(ODD) for between in ("\n", ", ", "\t", " / ")),
        *(
            between.join(mark.format(n) + name for n, name in enumerate(ODD, 1))
            for mark in ("{}. ", "{}) ")
            for between in ("\n", " ")
        ),
        *(
            "\n".join(mark.format(n) + name for n, name in enumerate(ODD, 1))
            for mark in ("{}\t", "{} - ", "{} ", "- ")
        ),
        "[list]" + "".join(f"[*]{name}" for name in ODD) + "[/list]",
        "[LIST=1]\n" + "".join(f"[*][b]{name}[/b]\n" for name in ODD) + "[/LIST]",
        "No,Name\n" + "".join(f'{n},"{name}"\n' for n, name in enumerate(ODD)),
        json.dumps(ODD),
    ],
)
def test_digits_and_brackets_belong_to_a_name(pasted):
    assert read_names(pasted) == ODD


@pytest.mark.parametrize(
    ("title", "mark"),
    [
        ("Friday at Sam's", "1. "),
        ("**Round two**", "- "),
        ("Friday at Sam's\n", ""),
        ("Friday at Sam's\n=====", ""),
        ("Players (5):", ""),
        ("Friday night mafia", ""),
    ],
)
def test_a_title_is_left_out_and_said_to_be(title, mark):
    reading = read_list("\n".join([title, *(mark + name for name in NAMES)]))
    assert (reading.names, reading.left_out) == (NAMES, [title.splitlines()[0].strip("*")])


def test_backups_struck_names_and_notes_are_left_out_and_said_to_be():
    listed = "".join(f"{name}\tpaid\n" for name in NAMES)
    reading = read_list(f"{listed}[s]Gus[/s]\nBackups:\nHal")
    assert reading.names == NAMES
    assert set(reading.left_out) == {"paid", "Gus", "Backups:", "Hal"}


def test_a_note_after_one_name_of_a_numbered_list_is_no_player():
    reading = read_list("1) Ann\n2) Bob\n3) Cat - she/her\n4) Dan\n5) Eve")
    assert (reading.names, reading.left_out) == (["Ann", "Bob", "Cat", "Dan", "Eve"], ["she/her"])
