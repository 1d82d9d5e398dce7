import json
from datetime import datetime
from pathlib import Path

import pytest
from django.test import Client

from games.models import Game
from mafiasite.limits.rates import read_limits
from tests.records.games import api
from tests.records.schema import check
from tests.support.cast import CLASSIC, Cast, plain

PROMISED = Path(__file__).with_name("promised_v1.json")


@pytest.fixture
def document(client):
    return client.get("/api/v1/openapi.json").json()


def test_every_reply_matches_the_document(over, client, document, settings):
    voting = Cast()
    voting.vote("nobody", "Ann")
    games = [over, voting, Cast(CLASSIC, "classic"), Cast(start=False)]
    # Each endpoint is asked from an address of its own, until that has asked too often.
    settings.RATE_LIMITS = read_limits([f"api={3 * (len(games) + 1)}/h"])
    for number, (path, item) in enumerate(document["paths"].items()):
        client.defaults["REMOTE_ADDR"] = f"192.0.2.{number}"
        seen = set()
        for slug in (*(cast.game.slug for cast in games), "missing", "one-too-many"):
            for query in ("", "?limit=1", "?after=%20"):
                reply = client.get(path.format(slug=slug) + query)
                promised = item["get"]["responses"][str(reply.status_code)]["content"]
                check(reply.json(), promised[reply["Content-Type"]]["schema"], document)
                seen.add(str(reply.status_code))
        assert seen == set(item["get"]["responses"])


def test_no_published_field_is_ever_removed_or_retyped(document):
    for name, fields in json.loads(PROMISED.read_text()).items():
        now = document["components"]["schemas"][name]["properties"]
        for field, schema in fields.items():
            assert {k: v for k, v in now[field].items() if k != "description"} == schema


def test_a_game_gives_its_phase_deadline_seats_and_tally(day):
    day.vote("Ann", "Cat", "Bob")
    game = api(day).json()
    assert game["phase"] == {"kind": "day", "number": 1}
    assert datetime.fromisoformat(game["deadline_at"]) == day.due_at
    assert [seat["name"] for seat in game["seats"]] == day.names
    assert game["tally"]["wagons"] == [{"target_seat": 0, "voter_seats": [2, 1], "vote_count": 2}]


def test_a_paused_game_has_no_deadline(day):
    Game.objects.update(paused_at=day.game.started_at)
    game = api(day).json()
    assert (game["paused"], game["deadline_at"]) == (True, None)


@pytest.mark.parametrize("name", ["Ann", "Gwen"])
@pytest.mark.parametrize("path", ["", "posts/", "posts/?room=mafia", "votes/"])
def test_logging_in_shows_no_more_than_a_spectator_sees(day, name, path):
    day.say("Ann", "Lie low", "mafia")
    assert api(day, path, name).content == api(day, path).content


def test_a_private_room_answers_as_one_that_does_not_exist(day):
    day.say("Ann", "Lie low", "mafia")
    secret, missing = (api(day, f"posts/?room={key}") for key in ("mafia", "nowhere"))
    assert (secret.status_code, secret.content) == (404, missing.content)


def walk(client, url, field):
    found = []
    while url:
        page = client.get(url).json()
        found, url = found + page[field], page["next_url"]
    return found


def test_following_next_url_gives_every_post_once(over, client):
    posts = walk(client, f"/api/v1{over.url}posts/?after=2&limit=3", "posts")
    assert [post["html"] for post in posts] == [post.html for post in over.posts()[2:]]
    assert api(over, "posts/?after=999").json() == {"posts": [], "next_url": None}


def test_games_are_paged_and_filtered_by_status(over, client):
    running = [Cast(), Cast()]
    assert len(walk(client, "/api/v1/games/?limit=1", "games")) == 3
    found = walk(client, "/api/v1/games/?limit=1&status=running", "games")
    listed = {game["slug"]: datetime.fromisoformat(game["deadline_at"]) for game in found}
    assert listed == {cast.game.slug: cast.due_at for cast in running}


def test_an_unvote_is_told_apart_from_a_vote_for_no_elimination(day):
    for text in ("/vote Ann", "/vote nobody", "/unvote"):
        day.say("Cat", text)
    votes = [(v["kind"], v["target_seat"]) for v in api(day, "votes/").json()["votes"]]
    assert votes == [("vote", 0), ("no_elimination", None), ("unvote", None)]
    assert [vote["post_number"] for vote in api(day, "votes/?after=3").json()["votes"]] == [4]


@pytest.mark.parametrize(
    "query", ["after=-1", "after=x", f"after={10**30}", "limit=0", "limit=201", "room=%00"]
)
def test_a_bad_parameter_is_named(day, query):
    reply = api(day, f"posts/?{query}")
    assert (reply.status_code, reply.json()["error"]["code"]) == (400, "bad_parameter")
    assert reply.json()["error"]["message"].startswith(query.partition("=")[0])


@pytest.mark.parametrize("path", ["", "nothing/", "nothing", "games/a.b/", "games/x/y/"])
def test_an_unknown_address_answers_in_json(db, client, path):
    reply = client.get(f"/api/v1/{path}", follow=True)
    assert (reply.status_code, reply.json()["error"]["code"]) == (404, "not_found")


def test_a_write_is_refused_in_json(db):
    reply = Client(enforce_csrf_checks=True).post("/api/v1/games/")
    assert (reply.status_code, reply["Allow"]) == (405, "GET, HEAD")
    assert reply.json()["error"]["code"] == "method_not_allowed"


def test_the_reference_shows_every_path_and_field(client, document):
    text = plain(client.get("/api/"))
    fields = [f for each in document["components"]["schemas"].values() for f in each["properties"]]
    assert all(word in text for word in (*document["paths"], *fields))
