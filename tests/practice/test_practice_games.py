from datetime import timedelta
from unittest import mock

import pytest
from django.db.models import F

from games.core.lock import Move
from games.core.refusals import RefusedError
from games.inbox.models import Letter, Note
from games.models import Game, LogEntry, Post
from games.play.signups import signups
from games.practice import bot_play, starting
from games.practice.models import Practice
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import Deal, Dealer, seed_from, setup_sources
from tests.support.cast import Cast, client_for, plain, user

GOON, TOWN = "mafia_goon", "vanilla_town"


class Practising(Cast):
    """Ann alone, in the first seat."""

    def __init__(self, *roles, seed=1, options="{}"):
        source = f'name = "Test"\nruleset = "modern"\nroles = {list(roles)}\noptions = {options}'
        with (
            mock.patch.object(Dealer, "deal", return_value=Deal(list(roles), [])),
            mock.patch("rules_engine.proof.scheme.deal_seed", return_value=seed_from(seed)),
        ):
            self.url = client_for("Ann").post("/practice/", {"source": source}).url
        self.id = Game.objects.latest("pk").pk
        self.names = Table(self.game).names

    def move_on(self, name="Ann", **fields):
        return self.send(name, "practice/move-on/", **fields)


def test_a_newcomer_claims_is_followed_dies_and_lets_the_bots_finish(db, settings):
    settings.MAIL_ENABLED = True
    User.objects.create_user("Ann", "ann@example.org")
    game = Practising("role_cop", GOON, GOON, *[TOWN] * 6)
    assert game.names[:3] == ["Ann", "Ada (bot)", "Bruno (bot)"]
    assert game.phase == "Day 1"
    assert game.votes
    assert "Ann" not in game.votes
    assert "Move on" in game.text("Ann")

    game.say("Ann", "/claim Cop\n\nAda is mafia.\n\n/vote Ada")
    assert "only once no person is alive" in plain(game.send("Ann", "practice/finish/"))
    with mock.patch("rules_engine.bots.sensible.COUNTERCLAIM_PERCENT", 0):
        day = game.game.turn
        game.move_on()
    assert (game.phase, game.dead) == ("Night 1", ["Ada (bot)"])
    assert "Too late" in plain(game.move_on(phase=day))
    assert game.phase == "Night 1"
    game.move_on()
    assert (game.phase, game.dead[-1]) == ("Day 2", "Ann")

    game.send("Ann", "practice/finish/")
    for _ in range(12):
        bot_play.catch_up()
    assert game.phase == "over"
    by_bots = LogEntry.objects.filter(via="bot")
    assert {entry.command["type"] for entry in by_bots} == {"Vote", "Act"}
    assert not by_bots.exclude(user=None).exists()
    assert not Post.objects.filter(player__bot=True).exclude(name__endswith="(bot)").exists()
    assert not Letter.objects.exists()
    assert not Note.objects.exists()
    for path in ("/", "/api/v1/games/", "/people/Ann/"):
        page = client_for("Bob").get(path)
        assert (page.status_code, game.game.slug in page.content.decode()) == (200, False)
    for path in ("story/", "votes/", "role/"):
        assert game.get("Ann", path).status_code == 200

    again = Game.objects.get(slug=game.send("Ann", "practice/again/").context["slug"])
    assert (again.running, again.practice, again.setup) == (True, True, game.game.setup)


def test_bots_go_along_with_a_persons_kill_and_open_what_a_deadline_began(db):
    game = Practising(GOON, GOON, *[TOWN] * 7)
    game.say("Ann", "/claim Cop\n\nBruno is mafia.\n\n/vote Bruno")
    game.move_on()
    assert game.phase == "Night 1"
    victim = game.names[game.state.living[-1]]
    game.act("Ann", "gang_kill", victim)
    game.move_on()
    assert game.dead == ["Bruno (bot)", victim]

    # Bruno's flip has shown the lie.
    assert "Ann is about to be voted out" in plain(game.move_on())
    assert game.phase == "Day 2"
    game.reach_deadline()
    assert (game.phase, game.dead[-1], game.state.orders) == ("Night 2", "Ann", [])
    bot_play.catch_up()
    assert [order.seat for order in game.state.orders] == [1]


@pytest.mark.parametrize("options", ["{}", "{ hammer = false }", '{ tie = "random" }'])
def test_move_on_never_votes_a_person_out_without_stopping_once(db, options):
    put_out = 0
    for seed in range(4):
        game = Practising(TOWN, GOON, *[TOWN] * 3, seed=seed, options=options)
        game.say("Ann", "/vote Ann")
        if "Ann is about to be voted out" in plain(game.move_on()):
            assert (game.phase, game.dead) == ("Day 1", [])
            assert "about to be voted out" not in plain(game.move_on())
            assert game.phase != "Day 1"
            put_out += "Ann" in game.dead
        else:
            assert "Ann" not in game.dead
        Game.objects.all().delete()
    assert put_out


def test_a_practice_game_asked_for_again_is_started_once_until_it_is_played(db):
    ann = client_for("Ann")
    first, again = (ann.post("/practice/", {"setup": "cop9"}).url for _ in range(2))
    assert (again, Game.objects.count()) == (first, 1)
    assert ann.post("/practice/", {"setup": "cop9", "as": "host"}).url != first
    game = Cast.__new__(Cast)
    game.url, game.id = first, Game.objects.earliest("pk").pk
    game.say("Ann", "Hello.")
    assert ann.post("/practice/", {"setup": "cop9"}).url != first


@pytest.mark.parametrize("setup", ["classic-6", "city-4", "ghosts-6", "city-duel"])
def test_a_host_watches_bots_finish_under_any_ruleset(db, setup):
    game = starting.start_practice(user("Gwen"), setup_sources()[setup], watching=True)
    assert "Move on" in plain(client_for("Gwen").get(f"{game.get_absolute_url()}host/"))
    for _ in range(60):
        if game.running:
            bot_play.move_on(Move.now(game, user("Gwen")))
            game.refresh_from_db()
    assert game.finished


def test_a_host_fills_the_empty_seats_after_a_question_and_alone_can_move_on(db, settings):
    settings.MAIL_ENABLED = True
    User.objects.create_user("Ann", "ann@example.org")
    game = Cast([GOON, *[TOWN] * 4], start=False)
    Game.objects.update(anonymous=True)
    for name in ("Ann", "Bob"):
        signups.join(game.move(name))
    assert game.send("Ann", "practice/fill/", confirmed="yes").status_code == 404
    assert "Seat 3 bots and start now?" in plain(game.send("Gwen", "practice/fill/"))
    assert game.game.in_signup
    game.send("Gwen", "practice/fill/", confirmed="yes")
    assert (game.game.practice, game.phase) == (True, "Day 1")
    assert sorted((p.bot, "(bot)" in p.name) for p in game.game.players.all()) == [
        *[(False, False)] * 2,
        *[(True, True)] * 3,
    ]
    assert Note.objects.exists()
    assert not Letter.objects.exists()
    assert "Move on" not in game.text("Ann")
    for name in ("Ann", "Zed", None):
        for path in ("move-on", "finish", "end", "again"):
            assert game.send(name, f"practice/{path}/", confirmed="yes").status_code == 404
    game.send("Gwen", "practice/end/", confirmed="yes")
    assert game.state.ending.kind == "draw"


def test_a_real_game_has_no_such_buttons(day):
    assert day.send("Gwen", "practice/move-on/").status_code == 404
    assert "already started" in plain(day.send("Gwen", "practice/fill/", confirmed="yes"))
    with pytest.raises(RefusedError, match="not a practice game"):
        bot_play.move_on(day.move("Gwen"))
    assert (day.phase, day.game.practice) == ("Day 1", False)


def test_practice_games_are_bounded_for_each_user(db, monkeypatch):
    for limit in ("GAMES_AT_ONCE", "GAMES_A_DAY", "GAMES_KEPT"):
        monkeypatch.setattr(starting, limit, 1)
    ann, small = user("Ann"), setup_sources()["classic-5"]
    huge = 'name = "Big"\nruleset = "modern"\nfill = { vanilla_town = 30, mafia_goon = 2 }'
    with pytest.raises(RefusedError, match="can have 30 bots, and this one would need 31"):
        starting.start_practice(ann, huge)
    assert not Game.objects.exists()
    games = []
    for _ in range(3):
        games.append(starting.start_practice(ann, small))
        with pytest.raises(RefusedError, match="Finish or end one"):
            starting.start_practice(ann, small, watching=True)
        bot_play.end_practice(Move.now(games[-1], ann))
        with pytest.raises(RefusedError, match="Try again in 24 hours"):
            starting.start_practice(ann, small)
        Practice.objects.update(created_at=F("created_at") - timedelta(days=1))
    assert list(Game.objects.order_by("pk")) == games[1:]


def test_a_setup_whose_host_names_the_winners_ends_by_itself_in_practice(db):
    game = Practising(GOON, *[TOWN] * 4, options='{ endings = "host" }')
    assert game.state.house.endings == "automatic"


def test_nobody_is_kept_waiting_for_a_bots_last_shot(db):
    game = Practising("cop", "mafia_hunter", GOON, *[TOWN] * 6)
    game.say("Ann", "/claim Cop\n\nAda is mafia.\n\n/vote Ada")
    with mock.patch("rules_engine.bots.sensible.COUNTERCLAIM_PERCENT", 0):
        game.move_on()
    assert (game.phase, game.dead) == ("Night 1", ["Ada (bot)", "Ann"])
