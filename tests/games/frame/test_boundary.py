"""A page is drawn from what its viewer may know, and never from a game's state."""

import ast
import re

import pytest

from games.access import Viewer, ViewingAs
from games.table import Table
from tests.support.cast import user
from tests.support.site import CHECKOUT

# Table mode is left out: its one reader is the host.
FOLDERS = ["pages", "templatetags", "inbox", "reading", "records", "workshop", "practice/views"]


def reads_of_state(source):
    """`locked` is the write path's game, which no page has."""
    return [
        node.lineno
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Attribute)
        and node.attr in ("state", "last_state")
        and ast.unparse(node.value) != "locked"
    ]


def test_the_check_tells_a_page_from_the_write_path():
    assert reads_of_state("locked.state.house\nviewer.table.state.seats\ngame.state") != []
    assert reads_of_state("locked.state.house\nviewer.view.seats") == []


def test_no_page_reads_the_state():
    """Use `viewer.view`, `table.house` or `viewer.secrets`, or ask a function in `games.play`."""
    files = [file for folder in FOLDERS for file in (CHECKOUT / "games" / folder).rglob("*.py")]
    found = [f"{file}:{line}" for file in files for line in reads_of_state(file.read_text())]
    assert len(files) > 100
    assert found == []


def test_no_template_reads_the_state():
    reads = re.compile(r"(game|table)\.state\b|\.last_state\b")
    files = (CHECKOUT / "templates").rglob("*.html")
    assert [file for file in files if reads.search(file.read_text())] == []


@pytest.mark.django_db
def test_only_someone_who_may_know_everything_is_given_the_secrets(day):
    table = Table(day.game)
    assert Viewer(table, user("Gwen")).secrets is table.state
    for viewer in (Viewer(table, user("Ann")), Viewer(table, None), ViewingAs(table, 0)):
        with pytest.raises(PermissionError):
            _ = viewer.secrets
