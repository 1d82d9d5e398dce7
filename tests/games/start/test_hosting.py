from datetime import timedelta

import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command

from games.core.refusals import RefusedError
from games.models import Game, HostingRules, Opening
from games.pages.frame.lengths import LengthField
from games.play.clock import clock
from mafiasite.accounts.models import User
from tests.support.cast import Cast, client_for, plain, user


def create(name="Gwen", **fields):
    return client_for(name).post("/host/new/", {"title": "Foggy Pier", "setup": "d6", **fields})


def test_any_user_creates_a_game_with_lengths_and_an_override(db):
    response = create(day_hours="2 days", night_hours="12", phase_0="day 2", extra_0="+24 h")
    assert response.url == "/games/foggy-pier/host/"
    assert Game.objects.get().seats == 13
    rules = plain(client_for(None).get("/games/foggy-pier/rules/"))
    assert "Days last 48 hours and nights 12 hours. Day 2 lasts 72 hours." in rules


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"day_hours": "soon"}, "Write a length such as"),
        ({"day_hours": "0"}, "between 1 minute and 30 days"),
        ({"phase_0": "day 2"}, "how much time"),
        ({"extra_0": "3 h"}, "Choose the phase"),
        (
            {"phase_0": "day 2", "extra_0": "1", "phase_1": "day 2", "extra_1": "2"},
            "already listed",
        ),
        ({"phase_0": "night 1", "extra_0": "-24 h"}, "Night 1 must last more than 0"),
        ({"setup": "none"}, "Select a valid choice"),
    ],
)
def test_a_bad_value_is_explained_and_the_form_is_kept(db, fields, reason):
    response = create(description="Bring a coat", **fields)
    assert reason in plain(response)
    assert "Bring a coat</textarea>" in response.content.decode()
    assert not Game.objects.exists()


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("48", 48), ("1,5 h", 1.5), ("1h30m", 1.5), ("2 Days", 48), ("1 hour 30 minutes", 1.5)],
)
def test_lengths_read_as_people_write_them(typed, hours):
    assert LengthField().clean(typed) == hours


@pytest.mark.parametrize(
    "typed", ["1 30", "-2", "2 weeks", "1e9", "nan", "1:30", "1,000", "2 months"]
)
def test_an_unclear_length_is_refused(typed):
    with pytest.raises(ValidationError):
        LengthField().clean(typed)


def test_titles_that_clash_or_have_no_latin_letters_get_an_address(db):
    urls = {create("Gwen").url, create("Zed").url, create(title="Мафия").url}
    assert len(urls) == 3
    assert "already have a game" in plain(create("Gwen"))


def test_a_setup_cannot_shrink_below_those_who_joined(db):
    cast = Cast(start=False)
    cast.fill()
    page = plain(cast.send("Gwen", "host/change/", title="The Inn", setup="classic-7"))
    assert "9 players have joined" in page
    assert "Take Ann off the list?" in plain(cast.send("Gwen", "host/remove/", player="Ann"))
    assert cast.game.signups.count() == 9
    cast.send("Gwen", "host/remove/", player="Ann", confirmed="yes")
    cast.send("Gwen", "host/change/", title="The Inn", setup="classic-8")
    assert cast.game.seats == 8


def test_cancelling_asks_first(db):
    cast = Cast(start=False)
    assert "Are you sure?" in plain(cast.send("Gwen", "host/cancel/"))
    cast.send("Gwen", "host/cancel/", confirmed="yes")
    assert not Game.objects.exists()


def test_the_host_sees_roles_orders_and_reasons(night):
    night.act("Ann", "gang_kill", "Ivy")
    night.act("Cat", "heal", "Ivy")
    page = night.text("Gwen", "host/")
    for fact in ("Cat Doctor", "Heal: Ivy", "Track: Not sent", "Team kill: Ivy, carried by Ann"):
        assert fact in page
    night.reach_deadline()
    assert "Ivy was saved by Cat." in night.text("Gwen", "host/")


def test_the_host_posts_a_notice_extends_and_ends_a_phase(day):
    due_at = day.due_at
    day.send("Gwen", "host/notice/", text="Be *kind*.")
    day.send("Gwen", "host/extend/", length="24 h")
    assert day.due_at == due_at + timedelta(hours=24)
    assert "Are you sure?" in plain(day.send("Gwen", "host/end-phase/"))
    day.send("Gwen", "host/end-phase/", confirmed="yes")
    page = day.text(None)
    for fact in ("Be kind", "The host adds 24 hours to Day 1.", "Night 1 begins"):
        assert fact in page


def test_ending_a_phase_that_has_just_ended_does_not_end_the_next(day):
    stale = day.move("Gwen")
    day.reach_deadline()
    with pytest.raises(RefusedError, match="Too late"):
        clock.end_phase(stale)
    assert day.phase == "Night 1"


def test_a_draw_ends_even_a_paused_game(day):
    clock.pause(day.move("Gwen"))
    clock.call_draw(day.move("Gwen"))
    assert (day.game.verdict, day.game.paused_at) == ("A draw", None)
    assert not day.game.deadlines.exists()


@pytest.mark.parametrize("action", [clock.pause, clock.end_phase, clock.call_draw])
def test_a_player_has_no_hand_on_the_clock(day, action):
    with pytest.raises(RefusedError, match="Only the game's host"):
        action(day.move("Ann"))


def test_the_demo_is_a_game_in_progress_with_working_logins(db, capsys):
    real = user("Marlow")
    call_command("demo")
    password = capsys.readouterr().out.split("password ")[1].split()[0]
    game = Game.objects.get(slug="demo")
    assert (str(game.phase), game.players.filter(alive=True).count()) == ("Day 2", 11)
    assert User.objects.get(username="Juniper").check_password(password)
    assert not game.players.filter(user=real).exists()
    count = game.rooms.get(key="thread").posts.get(name="Vote count")
    assert f"{game.deadlines.get().due_at:%Y-%m-%dT%H:%M}" in count.html
    assert not game.players.filter(user__avatar=None).exists()
    assert not game.rooms.get(key="thread").posts.filter(html__contains="Changed:").exists()
    assert Game.objects.get(slug="demo-over").finished
    assert Game.objects.get(slug="demo-open").in_signup
    with pytest.raises(CommandError, match="already a game"):
        call_command("demo")


def test_the_demo_adds_one_unannounced_game_to_a_site_in_use_whatever_its_rules(db, settings):
    real = Cast(start=False).game
    HostingRules.objects.update_or_create(defaults={"approved_only": True, "most_in_signup": 1})
    settings.PICTURES_MB = 0
    call_command("demo")
    assert str(Game.objects.exclude(pk=real.pk).get().phase) == "Day 2"
    assert Opening.objects.get().game == real


def test_extending_needs_a_unit_and_can_be_taken_back(day):
    due_at = day.due_at
    assert "Write a length such as" in plain(day.send("Gwen", "host/extend/", length="30"))
    assert "more time than is left" in plain(day.send("Gwen", "host/extend/", length="-3 days"))
    day.send("Gwen", "host/extend/", length="30 h")
    asked = plain(day.send("Gwen", "host/extend/", length="-30 h"))
    assert "Take 30 hours from Day 1? That leaves 48 hours." in asked
    assert day.due_at == due_at + timedelta(hours=30)
    day.send("Gwen", "host/extend/", length="-30 h", confirmed="yes")
    assert day.due_at == due_at


def test_a_hosts_question_stays_under_the_host_panels_tab(day):
    assert day.send("Gwen", "host/extend/", length="-2 h").context["tab"] == "host"


def test_a_refused_new_game_says_so_above_its_fields(db):
    page = client_for("Gwen").post("/host/new/", {"title": "Inn", "day_hours": "a bit"}).text
    assert page.index("Nothing was saved") < page.index('name="title"')
