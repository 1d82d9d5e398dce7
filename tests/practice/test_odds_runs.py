import json
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone

from games.core.refusals import RefusedError
from games.practice import odds, runner, tasks
from games.practice.models import OddsRun
from mafiasite.celery import app
from rules_engine import setup_sources
from rules_engine.cli.schemas import schema
from tests.support.cast import client_for, plain, user

PLAIN = 'name = "<b>Mine</b>"\nruleset = "modern"\nfill = { vanilla_town = 7, mafia_goon = 2 }'
POWERS = setup_sources()["classic-5"]


def test_exact_odds_come_at_once_and_only_their_user_sees_them(db):
    page = client_for("Ann").post("/odds/", {"source": PLAIN}, follow=True)
    assert "Town 29.8% exactly 94/315" in plain(page)
    assert "Day 3 at worst" in plain(page)
    assert "Random bots." in plain(page)
    assert b"<b>Mine" not in page.content
    address = page.redirect_chain[0][0]
    assert client_for("Bob").get(address).status_code == 404
    assert client_for("Bob").post(f"{address}stop/").status_code == 404
    assert "Mine" not in plain(client_for("Bob").get("/odds/"))
    assert client_for(None).get(address).status_code == 302


def test_a_bad_request_is_explained_and_its_text_kept(db):
    page = client_for("Ann").post("/odds/", {"source": PLAIN.replace("goon", "gon")})
    assert page.status_code == 422
    assert 'Line 3: unknown role "mafia_gon"' in plain(page)
    assert "mafia_gon = 2" in plain(page)
    page = client_for("Ann").post("/odds/", {"setup": "d6", "games": odds.MOST_GAMES + 1})
    assert "less than or equal to 5000" in plain(page)
    assert not OddsRun.objects.exists()


def test_a_run_waits_its_turn_shows_progress_and_ends_with_charts(transactional_db):
    ann, bob = client_for("Ann"), client_for("Bob")
    first = ann.post("/odds/", {"source": POWERS, "games": 20}).url
    second = bob.post("/odds/", {"source": POWERS, "games": 20}).url
    waiting = bob.get(second)
    assert "Waiting behind 1 other run" in plain(waiting)
    assert b'<noscript><meta http-equiv="refresh"' in waiting.content
    again = plain(ann.post("/odds/", {"source": PLAIN}))
    assert "one run at a time. Stop it, or try again when it ends, within 2 minutes" in again

    watcher = runner.start_next()
    assert runner.start_next() is None
    watcher.join()
    done = ann.get(first)
    assert "20 games by sensible bots, with 95% intervals" in plain(done)
    assert done.content.count(b'role="img"') == 4
    assert b"http-equiv" not in done.content

    assert "You stopped it. 0 of 20" in plain(bob.post(f"{second}stop/", follow=True))
    assert runner.start_next() is None


def test_a_run_is_cut_off_at_the_time_limit(transactional_db, monkeypatch):
    monkeypatch.setattr(odds, "TIME_LIMIT", timedelta(milliseconds=50))
    run = odds.start_odds(user("Ann"), POWERS, games=odds.MOST_GAMES)
    runner.start_next().join()
    run.refresh_from_db()
    assert (run.done, run.cut_short) == (True, "It reached the time limit.")


def test_a_run_that_lost_its_process_does_not_block_the_queue(db):
    run = odds.start_odds(user("Ann"), POWERS)
    OddsRun.objects.update(status="running", started_at=timezone.now() - timedelta(minutes=3))
    assert app.conf.beat_schedule["odds"]["task"] == tasks.start_odds.name
    tasks.start_odds()
    run.refresh_from_db()
    assert (run.done, run.cut_short) == (True, "The site was restarted.")


@pytest.mark.parametrize("source", [PLAIN, POWERS])
def test_odds_asked_for_twice_are_worked_out_once(db, source):
    first, again = (client_for("Ann").post("/odds/", {"source": source}).url for _ in range(2))
    assert (again, OddsRun.objects.count()) == (first, 1)
    client_for("Ann").post(f"{first}stop/")
    assert client_for("Ann").post("/odds/", {"source": source, "bots": "random"}).url != first


def test_the_hourly_limit_says_when_to_retry(db, monkeypatch):
    monkeypatch.setattr(odds, "RUNS_AN_HOUR", 2)
    for _ in range(2):
        odds.start_odds(user("Ann"), PLAIN)
        OddsRun.objects.update(created_at=F("created_at") - timedelta(minutes=20))
    with pytest.raises(RefusedError, match="Try again in 20 minutes"):
        odds.start_odds(user("Ann"), PLAIN)
    assert odds.start_odds(user("Bob"), PLAIN).done


def test_the_schemas_are_served_to_anyone(db, client):
    for kind in ("setup", "script"):
        assert json.loads(client.get(f"/schemas/{kind}-1.json").content) == schema(kind)
    assert client.get("/schemas/other-1.json").status_code == 404
