"""Setups that the first release stored, in the workshop and in the site's list."""

from importlib import import_module

import pytest

from games.play.start.setups import read_setup
from games.workshop import edits
from games.workshop.draft import Draft
from rules_engine.rules.setup import Setup

with_format = import_module("games.migrations.0027_setups_keep_their_format").with_format
TOML = 'name = "Old"\nruleset = "modern"\nroles = ["Cop"]\n'
JSON = '{"name": "Old", "ruleset": "modern", "roles": ["Cop"]}'


@pytest.mark.parametrize(
    "source",
    [
        TOML,
        f"# A comment\r\n{TOML}[options]\nhammer = false",
        f"```toml\n{TOML}```",
        f"\ufeff{TOML}",
        f'Format = "1"\n{TOML}',
        JSON,
        f"```json\n  {JSON}\n```",
        JSON.replace("}", ', "format": 1}'),
    ],
)
def test_the_sites_own_setups_are_marked_as_format_1(source):
    assert read_setup(with_format(source)) == read_setup(source).model_copy(update={"format": 1})


def powers(setup, name):
    return [power.ability for power in Draft(setup).book.find(name)[1].powers]


def test_an_edit_changes_no_old_role_and_reads_a_new_one_as_today():
    old = Setup(format=1, name="Old", ruleset="modern", roles=("Serial Killer Cop",))
    assert powers(edits.recounted(old, "Doctor", 1), "serial_killer_cop") == ["inspect"]
    plain = old.model_copy(update={"roles": ("Cop",)})
    assert powers(edits.recounted(plain, "SK Cop", 1), "serial_killer_cop") == ["stab", "inspect"]
