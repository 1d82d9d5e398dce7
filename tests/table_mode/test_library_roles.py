"""The role library round a table."""

import random

import pytest

import rules_engine as engine
from games.table_mode import line_up
from games.table_mode.models import TableGame
from tests.table_mode.host import NAMES, Host
from tests.table_mode.test_two_rooms import dealt, finish_phase, heard_tonight

pytestmark = pytest.mark.django_db

GOON, TOWN = "mafia_goon", "vanilla_town"


def seated(*roles, **rules):
    """Ann is a goon, and Bob has the first of these roles."""
    cards = [GOON, *roles, *[TOWN] * (6 - len(roles))]
    return Host("modern").seat(*cards, opening="night", **rules)


def alive(host):
    return [NAMES[seat] for seat in host.table.state.living]


def test_a_role_is_added_by_its_name_and_modifiers_and_then_called():
    host = Host("modern")
    host.press("add_role", role="odd night doctor")
    assert "Odd-Night Doctor" in host.text
    host.seat(GOON, "odd_night_doctor", *[TOWN] * 5, opening="night")
    host.night(mafia="Cat", **{"odd-night doctor": "Cat"})
    assert len(alive(host)) == 7


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Day Cop", "Day Cop cannot be played in one room: it acts in secret by day"),
        ("Doctor Neighbor", "it needs a private chat"),
        ("Messenger", "its order is written"),
        ("Loved Cop", "it changes the hammer"),
        ("Informed", "a fact that the host has written"),
        ("Docter", "octor"),
        ("\x00<b>", "nknown role"),
    ],
)
def test_what_cannot_be_played_is_refused_with_its_cause_and_stays_typed(typed, cause):
    host = Host("modern")
    host.press("add_role", status=409, role=typed, **{"count-seer": "1"})
    assert cause in host.text
    assert host.form("deal").values["role"] == [typed]
    assert host.table.game.counts["seer"] == 1


def test_a_hunter_shoots_after_the_dawn_and_an_undo_takes_it_back():
    host = seated("hunter")
    host.night(mafia="Bob")
    assert "One of the dead may take a last shot." in host.text
    assert "hours" not in host.text
    host.press("read_on")
    assert "Bob, you have a last shot." in host.text
    host.press("last_shot", target="2")
    assert "Morning has come" not in host.text
    host.press("read_on")
    assert (host.screen, "Cat" in alive(host)) == ("day", False)
    host.press("undo")
    host.press("hold_fire")
    assert "No shot is fired." in host.text
    assert "Cat" in alive(host)


def test_a_hunter_whose_flip_hides_the_role_is_not_named_aloud():
    host = seated("hunter", flip="none")
    host.night(mafia="Bob")
    host.press("read_on")
    assert "Wake Bob with a touch" in host.text
    host.press("last_shot", target="2")
    assert "Bob" not in " ".join(host.table.place.report.announce)


def test_two_targets_keep_the_order_in_which_they_were_named():
    host = seated("redirector")
    host.press("dusk")
    host.press("choose", target="3", second="0")
    assert host.table.state.orders[0].targets == (3, 0)


def test_a_false_role_is_called_by_its_card_and_given_its_false_sign():
    host = seated("insane_cop")
    host.press("dusk")
    host.press("choose", target="2")
    assert "Cop, open your eyes" in host.text
    assert "Insane" not in host.text
    host.press("choose", target="0")
    assert "Thumb up" in host.text


def test_a_framer_cannot_be_called_after_the_cop():
    host = seated("framer", "cop")
    host.press("later", status=409, call="framer:frame")
    assert "Call the Framer before the Cop" in host.text


def test_after_real_cards_the_phone_tells_masons_who_the_other_is():
    host = seated("mason", "mason")
    host.press("card")
    host.press("pass_phone")
    host.press("card")
    assert "You know Cat Town" in host.text
    assert "chat" not in host.text


def test_a_player_can_leave_at_dusk():
    host = seated("cop")
    host.open("timeline/")
    host.press("remove", seat="3")
    assert "Morning has come" not in host.text
    host.press("read_on")
    assert (host.screen, "Dan" in alive(host)) == ("dusk", False)


def test_a_fault_names_roles_and_rules_as_the_form_does():
    counts, options = {GOON: 1, "classic.fishing_brother": 1}, {"half_voice": True}
    game = TableGame(names=NAMES[:7], ruleset="modern", counts=counts, options=options)
    faults = " ".join(line_up.check(game).faults)
    assert "A line-up with Fishing Brother (Classic) needs exactly 2" in faults
    assert "never applies" in faults
    assert "_" not in faults


@pytest.mark.thorough
@pytest.mark.parametrize("ruleset", ["modern", "ghosts"])
def test_every_role_on_offer_is_played_to_the_end(monkeypatch, ruleset):
    monkeypatch.setattr(engine, "new_seed", lambda: engine.seed_from(1))
    goon = next(role.id for role in line_up.choices(ruleset).values() if role.kind == "gang")
    for role in line_up.library(ruleset).values():
        if not role.refusal:
            rng = random.Random(role.id)
            table = dealt(ruleset, {goon: 1, role.id: 1 + (role.id == "lover")}, {}, rng)
            table.place.stage = "play"
            while not table.state.ending:
                if table.state.phase.kind != "day":
                    heard_tonight(table, rng)
                finish_phase(table, rng)
