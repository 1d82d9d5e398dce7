"""What `verify` says of the roles that the seats ended with."""

import json

import pytest

from games.play.clock import clock
from games.play.start import hosting
from rules_engine.proof.checks import verify
from rules_engine.proof.export import read_export
from tests.games.repairing import agree, seat_page
from tests.games.ruling import confirm
from tests.support.cast import Cast

pytestmark = pytest.mark.django_db


def started():
    cast = Cast(["mafia_goon", "doctor", *["vanilla_town"] * 3], start=False)
    cast.fill()
    hosting.start_game(cast.move("Gwen"))
    return cast, [seat.role for seat in cast.state.seats]


def exported(cast):
    clock.call_draw(cast.move("Gwen"))
    return json.loads(cast.get(None, "proof.json").content)


def checked(table):
    return verify(read_export(json.dumps(table).encode()))


def test_swapped_roles_fail():
    cast, roles = started()
    table = exported(cast)
    assert checked(table).outcome == "verified"
    goon, doctor = (table["game"]["seats"][roles.index(role)] for role in ("mafia_goon", "doctor"))
    goon["role"], doctor["role"] = doctor["role"], goon["role"]
    (failed,) = (check for check in checked(table).checks if check.faults)
    assert "ended as Doctor, but the end post does not" in " ".join(failed.faults)


def test_a_role_that_changed_in_play_verifies_and_is_named_as_unchecked():
    cast, roles = started()
    seat = roles.index("doctor")
    agree(cast, seat_page(cast, cast.names[seat]), do="role", **{"role-role": "vanilla_town"})
    assert checked(exported(cast)).outcome == "verified"
    page = cast.text(None, "fair/")
    assert f"{cast.names[seat]} (dealt Doctor, ends as Vanilla Town)" in page


def test_a_game_with_a_moved_player_and_declared_winners_verifies():
    cast, roles = started()
    seat = roles.index("doctor")
    confirm(cast, "move", seat=seat, side="mafia")
    confirm(cast, "declare", winners=[seat])
    report = checked(json.loads(cast.get(None, "proof.json").content))
    assert report.outcome == "verified"
    assert "(dealt Doctor, ends as Doctor (now Mafia))" in report.unchecked
