from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.core.deadlines import sweep
from games.core.faults import halt
from games.core.lock import Move
from games.core.refusals import RefusedError
from games.inbox.models import Device, Letter, Note
from games.models import Game, Heartbeat, HostReport, Seal, Setup, Timer
from games.play.clock import clock
from games.play.conduct import conduct
from games.play.hosts import cohosts
from games.play.seats import seating
from games.play.signups import signups
from games.play.thread import posting
from games.records.models import Part
from games.table import Table
from games.turbo import joining, lists, rules
from games.turbo.models import Turbos
from mafiasite.accounts.models import User
from tests.support.cast import NAMES, TOWN, client_for, plain, setup_of, user
from tests.support.races import at_once

pytestmark = pytest.mark.django_db

FIVE = NAMES[:5]


@pytest.fixture
def small():
    Turbos.objects.create(pk=1, setup=setup_of(["mafia_goon", *[TOWN] * 4]))


def join(*names, minutes=30):
    for name in names:
        joining.join(user(name), minutes)


def confirm(*names):
    return [joining.confirm(user(name)) for name in names][-1]


def play():
    join(*FIVE)
    return Game.objects.get(pk=confirm(*FIVE).pk)


def line():
    return [signup.user.username for signup in lists.current().signups.all()]


def told(name):
    return list(Note.objects.filter(user=user(name)).order_by("pk").values_list("text", flat=True))


def let_pass(**length):
    Timer.objects.update(due_at=F("due_at") - timedelta(**length))
    Heartbeat.objects.update(swept_at=timezone.now())
    sweep()


def play_out(game):
    while game.running:
        game.deadlines.update(due_at=timezone.now() - timedelta(seconds=1))
        let_pass()
        game.refresh_from_db()


def staff():
    User.objects.filter(pk=user("Sam").pk).update(is_staff=True)
    return client_for("Sam")


def test_a_fresh_site_offers_an_open_setup_and_lists_no_game_for_it():
    assert "Cop 9, for 9 players" in plain(client_for(None).get("/"))
    assert lists.current() is None
    page = client_for("Ann").post("/turbo/join/", {"minutes": 90}, follow=True)
    assert "You are on the list" in plain(page)
    assert "No game is looking for players" in plain(client_for("Ann").get("/"))


@pytest.mark.parametrize("minutes", ["91", "0", "soon"])
def test_a_wait_is_at_most_ninety_minutes(minutes):
    page = client_for("Ann").post("/turbo/join/", {"minutes": minutes}, follow=True)
    assert "up to 90 minutes" in plain(page)


def test_a_place_lapses_unless_the_list_has_been_called(small):
    join("Gus", minutes=15)
    join(*FIVE[:3], minutes=16)
    let_pass(minutes=15)
    assert line() == FIVE[:3]
    assert "time on the turbo list is up" in told("Gus")[-1]
    join(*FIVE[3:])
    let_pass(minutes=2)
    assert confirm(*FIVE).running


def test_the_silent_are_dropped_and_those_left_over_are_the_next_list(small):
    join(*NAMES[:8], "Ann")
    assert "Confirm within 3 minutes" in told("Ann")[0]
    assert not told("Fay")
    with pytest.raises(RefusedError, match="still in line"):
        confirm("Fay")
    confirm(*FIVE[1:])
    let_pass(minutes=3)
    with pytest.raises(RefusedError, match="no longer on"):
        confirm("Ann")
    assert "Confirm within" in told("Fay")[0]
    game = confirm("Fay")
    assert Table(game).names == NAMES[1:6]
    assert confirm("Fay") == game
    assert line() == ["Gus", "Hal"]
    assert "on the list for Turbo 2" in plain(client_for("Gus").get(game.get_absolute_url()))
    let_pass(minutes=27)
    assert line() == []


def test_the_call_goes_by_push(small, settings):
    settings.PUSH_SERVICES = ["push.example.org"]
    phone = Device.objects.create(user=user("Ann"), endpoint="https://push.example.org/1")
    join(*FIVE)
    assert "Confirm within" in Letter.objects.get(device=phone).text


def test_a_ban_calls_the_call_off_and_old_confirmations_with_it(small):
    join(*FIVE)
    confirm(*FIVE[:4])
    banned = user("Eve")
    banned.is_active = False
    banned.save()
    join("Fay")
    assert confirm("Fay").in_signup


def test_nobody_is_in_two_turbos(small):
    game = play()
    with pytest.raises(RefusedError, match="playing in Turbo 1"):
        join("Ann")
    with pytest.raises(RefusedError, match="has begun"):
        joining.leave(user("Ann"))
    join("Fay")
    with pytest.raises(RefusedError, match="another turbo"):
        seating.join_backups(Move.now(game, user("Fay")))
    with pytest.raises(RefusedError, match="from its list"):
        signups.join(Move(lists.current().pk, user("Ann")))


def test_a_turbo_ends_though_nobody_plays_and_sends_no_mail(small, settings):
    settings.MAIL_ENABLED = True
    User.objects.filter(pk=user("Ann").pk).update(email="ann@example.org")
    game = play()
    play_out(game)
    assert game.finished
    assert told("Ann")[-1] == "The game is over."
    assert not Letter.objects.exists()
    for path in ("", "rules/", "story/", "host-log/", "export.html", "export.json", "proof.json"):
        assert client_for("Ann").get(game.get_absolute_url() + path).status_code == 200


def test_reports_reach_staff_but_not_with_a_secret(small):
    game = play()
    goon = next(
        name
        for name in FIVE
        if client_for(name).get(f"{game.get_absolute_url()}rooms/mafia/").status_code == 200
    )
    for room in ("thread", "mafia"):
        posting.post(Move.now(game, user(goon)), room, f"Rude in {room}")
        number = game.rooms.get(key=room).last_number
        conduct.report_post(Move.now(game, user(goon)), room, number, "Look")
    assert "Rude in thread" in HostReport.objects.get().text
    staff()
    with pytest.raises(RefusedError, match="cannot be given a host"):
        cohosts.offer_game_as_staff(Move.now(game, user("Sam")), "Sam", "Why not")
    play_out(game)
    assert HostReport.objects.filter(text__contains="Rude in mafia").count() == 1


def test_a_halted_turbo_goes_to_staff_and_frees_its_players(small):
    halt(play().pk, "web")
    assert "halted" in HostReport.objects.get().text
    join("Ann")
    assert line() == ["Ann"]


def test_a_paused_turbo_cannot_resume_while_a_player_is_in_another(small):
    staff()
    first = play()
    clock.pause(Move.now(first, user("Sam")))
    join(*NAMES[4:9])
    second = confirm(*NAMES[4:9])
    with pytest.raises(RefusedError, match=f"^{NAMES[4]} is playing in Turbo 2. "):
        clock.resume(Move.now(first, user("Sam")))
    second.players.filter(user=user(NAMES[4])).update(alive=False)
    clock.resume(Move.now(first, user("Sam")))
    assert Game.objects.get(pk=first.pk).paused_at is None


def test_confirming_brings_luck_and_keeps_what_was_typed(small):
    join(*FIVE)
    signups.set_luck(Move.now(lists.current(), user("Ann")), "typed")
    assert b"data-luck" not in client_for("Ann").get("/").content
    assert b"data-luck" in client_for("Bob").get("/").content
    confirm("Ann")
    for name in FIVE[1:]:
        client_for(name).post("/turbo/confirm/", {"luck": f"of {name}"})
    lucks = [luck for _, _, luck in Seal.objects.get().entrants]
    assert lucks == ["typed", *(f"of {name}" for name in FIVE[1:])]


def test_the_dead_are_called_to_the_next_turbo_from_their_own(small):
    game = play()
    game.players.filter(user=user("Ann")).update(alive=False)
    join("Ann")
    assert "on the list for Turbo 2" in plain(client_for("Ann").get(game.get_absolute_url()))


def test_turbos_are_not_rated_and_are_listed_only_for_those_who_ask(small):
    play_out(play())
    assert set(Part.objects.values_list("rated_as", flat=True)) == {""}
    assert Part.objects.filter(outcome="won").exists()
    visitor = client_for(None)
    for asked in ("/finished/?q=turbo", "/finished/?member=Ann", "/api/v1/games/?turbos=true"):
        assert b"Turbo 1" in visitor.get(asked).content
    for unasked in ("/finished/", "/api/v1/games/"):
        assert b"Turbo 1" not in visitor.get(unasked).content


def test_a_short_outage_is_given_back_however_far_off_the_deadline(small):
    game = play()
    before = game.deadlines.get().due_at
    Heartbeat.objects.update_or_create(
        pk=1, defaults={"swept_at": timezone.now() - timedelta(minutes=2)}
    )
    sweep()
    assert game.deadlines.get().due_at >= before + timedelta(minutes=2)


def test_staff_choose_the_setup_or_switch_turbos_off(django_capture_on_commit_callbacks):
    def choose(**fields):
        with django_capture_on_commit_callbacks(execute=True):
            return plain(staff().post("/admin/turbo/turbos/1/change/", fields, follow=True))

    join(*NAMES[:6])
    choose(offered="on", setup=setup_of(["mafia_goon", *[TOWN] * 4]).pk)
    assert [bool(told(name)) for name in NAMES[4:6]] == [True, False]
    needs_host = Setup.objects.create(
        slug="blind",
        seats=5,
        source=Turbos.chosen().setup.source + "\n[options]\nblind_mafia = true",
    )
    assert "cannot be a turbo" in choose(offered="on", setup=needs_host.pk)
    choose()
    assert line() == []
    assert 'id="turbo"' not in client_for("Ann").get("/").content.decode()
    with pytest.raises(RefusedError, match="switched off"):
        join("Ann")


def test_a_setup_cannot_bring_secrets_or_long_waits_to_a_turbo():
    row = setup_of(["mafia_goon", *[TOWN] * 4])
    row.source += '\n[options]\nrole_list = "secret"\nendings = "host"\ntiebreak_hours = 9'
    house = rules.checked(row)[0].rules.options
    assert (house.role_list, house.endings, house.tiebreak_hours) == ("open", "automatic", 0.05)


@pytest.mark.both_databases
@pytest.mark.django_db(transaction=True)
def test_racing_joiners_and_taps_make_one_game_and_one_next_list(small):
    people = [user(name) for name in NAMES[:7]]
    assert not any(at_once(*(lambda p=p: joining.join(p, 30) for p in people)))
    first = [user(name) for name in line()[:5]]
    late = user("Hal")
    taps = (lambda p=p: joining.confirm(p) for p in first * 2)
    assert not any(at_once(*taps, lambda: joining.join(late, 30)))
    assert Game.objects.get(status="running").players.count() == 5
    assert sorted([*line(), *map(str, first)]) == NAMES[:8]
