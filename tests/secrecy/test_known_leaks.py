"""The ways in which roles have leaked from other sites. docs/security.md names a test for each."""

import re
from inspect import signature
from pathlib import Path

import pytest
from django.utils import timezone

from games.core.refusals import RefusedError
from games.play.seats import seating
from games.play.spectators import spectating
from mafiasite.accounts.models import RetiredName, User
from mafiasite.celery import app
from tests.records.games import body, exported, play_to_the_end
from tests.support.cast import TOWN, Cast, user

ROOT = Path(__file__).parents[2]


def test_every_test_that_the_security_page_names_exists():
    named = set(re.findall(r"`(test_\w+)`", (ROOT / "docs/security.md").read_text()))
    code = "".join(file.read_text() for file in (ROOT / "tests").rglob("test_*.py"))
    assert len(named) > 25
    assert named <= set(re.findall(r"def (test_\w+)", code))


def test_posting_to_a_secret_room_answers_as_posting_to_none(day):
    secret, missing = (day.send("Cat", f"rooms/{key}/", text="Hi") for key in ("mafia", "nope"))
    assert secret.context["error"] == missing.context["error"]
    assert day.posts("mafia") == []


def test_the_dead_lose_their_chat_until_the_game_ends_but_keep_the_host(day):
    day.vote("Ann", "Cat", "Dan", "Eve", "Fay", "Gus")
    assert day.get("Ann", "rooms/mafia/").status_code == 404
    assert day.say("Ann", "Well played", "host-1").post.number == 1
    day.act("Bob", "gang_kill", "Ivy")
    assert "carried by" not in day.text("Ann")
    day.reach_deadline()
    day.vote("Bob", "Cat", "Dan", "Eve", "Fay")
    assert day.get("Ann", "rooms/mafia/").status_code == 200
    assert day.get("Cat", "rooms/mafia/").status_code == 404


def test_no_result_is_shown_before_dawn(db):
    cast = Cast(["mafia_role_cop", "role_cop", *[TOWN] * 3], opening="night")
    cast.act("Bob", "check_role", "Ann")
    pages = ("role/", "rooms/host-2/", "export.json")
    before = [cast.get("Bob", page).getvalue().count(b"Mafia Role Cop") for page in pages]
    cast.act("Bob", "check_role", "Cat")
    assert before == [cast.get("Bob", page).getvalue().count(b"Mafia Role Cop") for page in pages]
    cast.act("Bob", "check_role", "Ann")
    cast.act("Ann", "gang_kill", "Eve")
    silent = cast.text("Bob", "rooms/host-2/")
    cast.reach_deadline()
    assert cast.text("Bob", "rooms/host-2/").count("Role Cop") > silent.count("Role Cop")


def test_the_rules_post_says_which_house_rules_tell(db):
    rules = Cast(night_ends="all_in").text(None, "rules/")
    assert "LyLo" in rules
    assert "hint" in rules


def test_a_site_admin_who_plays_sees_only_what_their_seat_may(day):
    day.say("Ann", "Lie low", "mafia")
    User.objects.filter(username="Gus").update(is_staff=True, is_superuser=True)
    for page in ("rooms/mafia/", "rooms/host-1/", "host/", "secrets/", "host/night/"):
        assert day.get("Gus", page).status_code == 404
    assert b"Lie low" not in day.get("Gus", "export.json").getvalue()


def test_an_informed_spectator_can_never_replace_in(day):
    spectating.ask_for_secrets(day.move("Ida"), confirmed=True)
    spectating.inform(day.move("Gwen"), user("Ida").pk, confirmed=True)
    spectating.stop_watching(day.move("Ida"))
    seating.force_out(day.move("Gwen"), 6, confirmed=True)
    for way_in in (
        lambda: seating.join_backups(day.move("Ida")),
        lambda: seating.take_seat(day.move("Ida"), confirmed=True),
        lambda: seating.seat_directly(day.move("Gwen"), 6, "Ida", confirmed=True),
    ):
        with pytest.raises(RefusedError, match="seen secrets"):
            way_in()


def test_a_replaced_mafiosos_open_socket_hears_no_more(day, monkeypatch):
    seating.seat_directly(day.move("Gwen"), 1, user("Zed").username, confirmed=True)
    groups = []
    monkeypatch.setattr("games.core.push.send_after_commit", lambda sent: groups.extend(dict(sent)))
    day.say("Ann", "Welcome", "mafia")
    heard = {group.rpartition(".user.")[2] for group in groups}
    assert heard == {str(user(name).pk) for name in ("Ann", "Zed", "Gwen")}


def test_flavour_does_not_go_with_side(db):
    def flavours(roles):
        cast = Cast(roles, start=False)
        seats = [[f"Guest {number}", ""] for number in range(len(roles))]
        type(cast.game).objects.filter(pk=cast.id).update(flavour={"seats": seats})
        cast.fill()
        cast.start()
        return list(cast.game.players.values_list("flavour", flat=True))

    one = flavours(["mafia_goon", *[TOWN] * 4])
    assert sorted(one) == [0, 1, 2, 3, 4]
    assert one == flavours([*[TOWN] * 4, "mafia_goon"])


def test_no_task_carries_a_secret():
    """A task's arguments lie in the broker, so each finds its own work in the database."""
    app.loader.import_default_modules()
    ours = [task for name, task in app.tasks.items() if not name.startswith("celery.")]
    assert ours
    assert [task.name for task in ours if signature(task.run).parameters] == []


def test_an_export_holds_no_row_id(db, time_machine):
    time_machine.move_to(timezone.now(), tick=False)

    def export():
        cast = play_to_the_end(Cast())
        found = exported(cast, "Gwen"), body(cast.get("Gwen", "export.html"))
        cast.game.delete()
        User.objects.all().delete()
        RetiredName.objects.all().delete()
        return found

    assert export() == export()
