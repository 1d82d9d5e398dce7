"""Roles and files as forum hosts write them."""

import pytest

from rules_engine import UnplayableError
from rules_engine.cli.main import main
from rules_engine.cli.script import script_from
from rules_engine.library.checked import read_dealer
from rules_engine.library.role_book import RoleBook
from rules_engine.library.shipped import ruleset

HEAD = 'name = "Mine"\nruleset = "modern"\n'
PLAYERS = '[players]\nAnn = "Cop"\nBob = "Goon"\nCat = "Doc"\n'
FILL = "fill = { vanilla_town = 6, mafia_goon = 2 }\n"


@pytest.mark.parametrize(
    ("book", "typed", "role"),
    [
        ("modern", "Goon", "mafia_goon"),
        ("modern", "VT", "vanilla_town"),
        ("modern", "Vanilla Townie", "vanilla_town"),
        ("classic", "Villager", "innocent"),
        ("city", "Goon", "mafia"),
        ("modern", "2-shot Vig", "two_shot_vigilante"),
        ("modern", "Mafia Rolecop", "mafia_role_cop"),
        ("modern", "Friendly Neighbour", "friendly_neighbor"),
        ("modern", "N2 Doc", "night_2_doctor"),
        ("modern", "SK", "serial_killer"),
        ("modern", "Deputy", "backup_cop"),
        ("modern", "1-shot Town Bulletproof", "1_shot_town_bulletproof"),
    ],
)
def test_a_nickname_finds_the_role_that_its_id_does(book, typed, role):
    found = RoleBook(ruleset(book)).find(typed)
    assert found == RoleBook(ruleset(book)).find(role)
    assert found[0] == role


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ('roles = ["cop", "doctor", "miller"]', "line 3: the line-up has no mafia"),
        ("\nfill = { vanilla_town = 2, mafia_goon = 2 }", "line 4: the mafia would have won"),
        (FILL + '[[rolls]]\none_of = [[], ["jester"]]', "line 4: the dice can deal 8 or 9 roles"),
        (FILL + 'roles = [\n"cop",\n"classic.fishing_brother"]', "line 6: a line-up with classic."),
        (FILL + 'roles = ["Mafia Jester"]', "line 4: .* a Jester is a side of its own"),
        (FILL + 'roles = ["2x Mason"]', "line 4: .* list a role once for each seat"),
        ('[players]\nAnn = "cop"', "line 3: .* is this a game script"),
    ],
)
def test_a_fault_in_a_setup_has_its_line_and_its_cause(text, fault):
    with pytest.raises(UnplayableError, match=fault):
        read_dealer((HEAD + text).encode())


def test_a_deal_warns_of_roles_that_would_do_nothing(tmp_path, capsys):
    path = tmp_path / "idle.toml"
    path.write_text(HEAD + FILL + 'roles = ["Deputy", "JOAT", "Nurse", "Doc", "Encryptor"]')
    assert main(["deal", str(path)]) == 0
    assert [line.partition("warning: ")[2] for line in capsys.readouterr().err.splitlines()] == [
        "The Backup Cop has nobody to back up, and can never act.",
        "The mafia's chat is always open, so the Encryptor makes no difference.",
    ]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (PLAYERS + 'steps = ["end"]', 'line 6: "steps" belongs above'),
        ('steps = ["Cat protects Ann"]\n' + PLAYERS, 'write "Cat targets Ann" for a power'),
        ('steps = ["Cat vote Ann"]\n' + PLAYERS, 'did you mean "votes"'),
        (FILL, "this is a setup"),
    ],
)
def test_a_slip_in_a_script_is_named(text, fault):
    with pytest.raises(UnplayableError, match=fault):
        script_from(f'ruleset = "modern"\n{text}'.encode())


@pytest.mark.parametrize(
    ("fill", "idle"),
    [
        ("mafia_goon = 2, mafia_roleblocker = 1", ["mafia_roleblocker"]),
        ("mafia_goon = 2, doctor = 1, cop = 6", ["doctor", "cop"]),
        ("mafia_roleblocker = 1, mafia_goon = 2", []),
        ("mafia_goon = 2, mafia_roleblocker = 0", []),
    ],
)
def test_a_fill_role_that_is_never_added_is_refused(fill, idle):
    source = f"{HEAD}fill = {{ vanilla_town = 6, {fill} }}".encode()
    if not idle:
        assert read_dealer(source).seats == 8
        return
    with pytest.raises(UnplayableError) as refused:
        read_dealer(source)
    assert [fault.split('"')[:2] for fault in refused.value.faults] == [
        ["line 3: filling never adds ", role] for role in idle
    ]


def test_a_fill_role_that_only_some_deals_need_is_not_refused():
    rolls = '[[rolls]]\none_of = [["mafia_roleblocker", "Godfather"], []]'
    assert read_dealer((HEAD + FILL + rolls).encode()).warnings == []
