"""A setup of the first release deals the roles that it dealt then."""

import pytest

from rules_engine import Dealer, setups
from rules_engine.library.formats import brought_up
from rules_engine.library.role_book import RoleBook
from rules_engine.library.shipped import ruleset
from rules_engine.rules.setup import Setup

TOWN = ("vanilla_town",) * 6
WATCHES = {"abilities": ["watch"]}


def setup_of(*roles, **parts):
    return Setup(name="Old", ruleset="modern", roles=(*roles, "mafia_goon", *TOWN), **parts)


def summary(role):
    return role.side, {power.ability: power.shots for power in role.powers}


@pytest.mark.parametrize(
    ("typed", "own", "id_", "expected"),
    [
        ("Serial Killer Cop", {}, "serial_killer_cop", ("serial_killer", {"inspect": None})),
        (
            "1-Shot Strongman SK",
            {},
            "1_shot_strongman_serial_killer",
            ("serial_killer", {"stab": 1}),
        ),
        ("Town Traitor", {}, "town_traitor", ("town", {})),
        ("Alien Doc", {}, "alien_doctor", ("alien", {"heal": None})),
        ("Lyncher Goon", {"sides": {"lyncher": {}}}, "lyncher_goon", ("lyncher", {})),
        ("Lazy Cop", {"sides": {"lazy": {}}}, "lazy_cop", ("lazy", {"inspect": None})),
        ("Seer Goon", {"sides": {"seer": {"win": "survive"}}}, "seer_goon", ("seer", {})),
        ("Werewolf Goon", {"sides": {"pack": {"name": "Werewolf"}}}, "pack_goon", ("pack", {})),
        (
            "Hunter",
            {"custom_roles": {"mine": {"name": "Hunter", **WATCHES}}},
            "mine",
            ("town", {"watch": None}),
        ),
    ],
)
def test_a_name_keeps_its_meaning(typed, own, id_, expected):
    setup = setup_of(typed, format=1, **own)
    dealer = Dealer(setup)
    assert summary(dealer.rules.roles[id_]) == expected
    assert dealer.slips == []
    assert any(f'"{typed}" keeps the meaning' in warning for warning in dealer.warnings)
    assert brought_up(setup) == setup


def test_werewolves_of_ones_own_still_read_as_mafia():
    first, today = (
        Dealer(setup_of("Werewolf Goon", format=n, sides={"werewolf": {}})).rules for n in (1, 2)
    )
    assert first.sides["werewolf"].reads_as is None
    assert today.sides["werewolf"].reads_as == "not_mafia"


def test_the_shots_of_a_vest_stay_the_vests():
    role = Dealer(setup_of("1-Shot Ascetic Bulletproof", format=1)).role(
        "1-Shot Ascetic Bulletproof"
    )
    assert (role.bulletproof, role.ascetic, role.passives) == (1, True, ())


def test_a_name_that_the_setup_does_not_hold_is_read_as_today():
    book = RoleBook(ruleset("modern"), own=setup_of("Town Traitor", "Cop/Doc", format=1))
    assert summary(book.find("SK Cop")[1]) == ("serial_killer", {"stab": None, "inspect": None})
    assert summary(book.find("Cop/Doc")[1]) == ("town", {"inspect": None, "heal": None})


def test_a_file_with_no_format_is_warned_of_a_name_that_changed():
    def warned(**parts):
        return [
            w for w in Dealer(setup_of("Arsonist Cop", "Cop", **parts)).warnings if "format" in w
        ]

    assert [warning.partition(" had")[0] for warning in warned()] == ['"Arsonist Cop"']
    assert warned(format=2) == []


def test_every_shipped_setup_reads_the_same_in_both_formats():
    for setup in setups().values():
        assert brought_up(setup.model_copy(update={"format": 1})) == setup
