"""Rate limits, and the limits on a socket."""

import re
import socket
from contextlib import suppress
from datetime import timedelta
from unittest import mock
from uuid import uuid4

import pytest
import redis
import time_machine
from asgiref.testing import ApplicationCommunicator
from django.contrib.auth.models import AnonymousUser
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.utils import timezone

from games.core import push
from mafiasite import limits
from mafiasite.accounts.models import User
from mafiasite.limits.rates import read_limits
from mafiasite.limits.traffic import FRAMES_A_MINUTE, LONGEST_FRAME, BoundedSockets
from mafiasite.relay import Relay
from tests.support.cast import client_for
from tests.support.programs import free_port
from tests.support.site import PASSWORD


@pytest.fixture
def tighten(settings):
    def to(*changes):
        settings.RATE_LIMITS = read_limits(list(changes))

    return to


def assert_told_to_wait(response, typed):
    assert response.status_code == 429
    count, unit = re.search(r"Try again in (\d+) (second|minute)", response.text).groups()
    said = int(count) * (60 if unit == "minute" else 1)
    assert 0 <= said - int(response["Retry-After"]) < 60
    assert typed in response.text


def test_account_forms_say_when_to_retry_and_keep_all_but_passwords(db, tighten, settings):
    settings.MAIL_ENABLED = True
    tighten("signup=1/m", "login=1/m", "mail=1/h")
    for path, typed, fields in [
        ("signup", "Ann Lee", {"username": "Ann Lee", "password1": PASSWORD}),
        ("login", "Ann Lee", {"login": "Ann Lee", "password": PASSWORD}),
        ("password/reset", "ann@example.org", {"email": "ann@example.org"}),
    ]:
        assert Client().post(f"/accounts/{path}/", fields).status_code < 400
        refused = Client().post(f"/accounts/{path}/", fields)
        assert_told_to_wait(refused, f'value="{typed}"')
        assert PASSWORD not in refused.text
    assert Client(REMOTE_ADDR="192.0.2.7").post("/accounts/login/").status_code == 200


def test_only_wrong_passwords_count_and_the_wait_is_the_one_given(db):
    User.objects.create_user("Ann", password=PASSWORD)

    def log_in(password):
        return Client().post("/accounts/login/", {"login": "Ann", "password": password})

    assert {log_in(PASSWORD).status_code for _ in range(6)} == {302}
    assert {log_in("wrong").status_code for _ in range(5)} == {200}
    assert_told_to_wait(refused := log_in(PASSWORD), "Too many wrong passwords")
    with time_machine.travel(timezone.now() + timedelta(seconds=int(refused["Retry-After"]) + 1)):
        assert log_in(PASSWORD).status_code == 302


def test_one_stranger_cannot_lock_a_player_out_and_many_cannot_guess_freely(db, tighten):
    tighten("wrong_password=1/m", "wrong_password_name=2/m")
    User.objects.create_user("Ann", password=PASSWORD)

    def log_in(address, password="wrong"):
        client = Client(REMOTE_ADDR=f"192.0.2.{address}")
        return client.post("/accounts/login/", {"login": "Ann", "password": password}).status_code

    assert [log_in(1) for _ in range(4)] == [200, 429, 429, 429]
    assert log_in(2, PASSWORD) == 302
    assert [log_in(3), log_in(4)] == [200, 429]


def test_new_games_exports_and_the_api_have_limits(day, tighten):
    tighten("game=1/m", "download=1/m", "api=1/m")
    ann, game = client_for("Ann"), {"setup": "cop9", "description": "Keep this"}
    assert ann.post("/host/new/", game | {"title": "One"}).status_code == 302
    assert_told_to_wait(ann.post("/host/new/", game | {"title": "Two"}), "Keep this")
    table = {"names": "A, B, C, D, E", "ruleset": "city", "key": uuid4()}
    assert_told_to_wait(ann.post("/table/", table), "A, B, C, D, E")

    assert ann.get(f"{day.url}export.json").status_code == 200
    assert_told_to_wait(ann.get(f"{day.url}export.html"), "downloads of games")

    assert ann.get("/api/v1/games/").status_code == 200
    assert_told_to_wait(refused := Client().get("/api/v1/games/"), "API requests")
    assert refused.json()["error"]["code"] == "too_many_requests"


def test_too_much_talk_is_refused_with_its_text_and_never_costs_a_move(day, tighten):
    tighten("post=1/m", "chat=1/m", "search=1/m", "move=2/m")
    day.send("Ann", text="First")
    assert_told_to_wait(day.send("Ann", text="Second <thoughts>"), "Second &lt;thoughts&gt;")
    assert_told_to_wait(day.send("Ann", headers={"HX-Request": "true"}, text="Third"), "posts")
    assert day.send("Bob", text="Mine").status_code == 200
    day.send("Ann", text="/vote Cat")
    assert day.votes == {"Ann": "Cat"}
    day.send("Ann", "vote/", choice=day.seat("Dan"))
    assert day.votes == {"Ann": "Dan"}
    assert not any("Second" in post.source for post in day.posts())

    day.reach_deadline()
    day.send("Bob", "rooms/mafia/", text="Psst")
    assert_told_to_wait(day.send("Bob", "rooms/mafia/", text="Psst again"), "Psst again")
    order = {"ability": "check_role", "target": day.seat("Eve")}
    day.send("Bob", "act/", **order)
    assert day.game.phase.actions.count() == 1
    day.send("Bob", "act/", **order)
    assert_told_to_wait(day.send("Bob", "act/", **order), 'name="ability" value="check_role"')

    assert day.get(None, "find/?q=first").status_code == 200
    assert_told_to_wait(day.get(None, "find/?q=needle"), 'value="needle"')


def test_processes_share_their_counts_through_redis(settings, tighten, redis_url):
    settings.REDIS_URL = redis_url
    tighten("chat=2/m")
    for _ in range(2):
        limits.spend("chat", "user 7")
        cache.clear()  # All that another process would not have.
    with pytest.raises(limits.TooFastError):
        limits.spend("chat", "user 7")
    with redis.Redis.from_url(redis_url) as client:
        [key] = client.keys(f"{settings.REDIS_PREFIX}:limit:*")
        assert 0 < client.ttl(key) <= 60
    assert not re.search(b"chat|user", key)


def test_with_redis_down_people_log_in_and_post_and_limits_still_hold(day, settings, tighten):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    tighten("post=1/m")
    User.objects.create_user("Zed", password=PASSWORD)
    assert Client().post("/accounts/login/", {"login": "Zed", "password": PASSWORD}).url == "/"
    assert [day.send("Ann", text="Hello").status_code for _ in range(2)] == [200, 429]


def test_a_redis_that_never_answers_is_waited_for_only_once(settings):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        settings.REDIS_URL = f"redis://127.0.0.1:{silent.getsockname()[1]}"
        for _ in range(5):
            limits.spend("post", "user 7")
        silent.setblocking(False)
        silent.accept()[0].close()
        with pytest.raises(BlockingIOError):
            silent.accept()


def test_after_one_push_has_hung_the_next_gives_up_sooner():
    relay = mock.Mock(**{"publish_all.side_effect": [TimeoutError, None, None]})
    for _ in range(3):
        with suppress(TimeoutError):
            push._publish(relay, [("game.1", {})])
    waits = [call.args[1] for call in relay.publish_all.call_args_list]
    assert waits == [push.TIMEOUT_SECONDS, push.SHORT_TIMEOUT_SECONDS, push.TIMEOUT_SECONDS]


def test_a_push_to_a_redis_that_never_answers_times_out():
    with socket.create_server(("127.0.0.1", 0)) as silent, pytest.raises(TimeoutError):
        Relay(f"redis://127.0.0.1:{silent.getsockname()[1]}", "site").publish_all([("a", {})], 0.05)


def test_a_household_is_one_address():
    assert limits.visitor(None, "2001:db8::1") == limits.visitor(None, "2001:db8::2:1")
    assert limits.visitor(None, "::ffff:192.0.2.1") == "192.0.2.1"
    assert limits.visitor(None, "2001:db8:0:1::1") != limits.visitor(None, "2001:db8::1")


@pytest.mark.parametrize("change", ["posts=1/m", "post=0/m", "post=often", "post", "post=1/0m"])
def test_a_limit_that_makes_no_sense_is_explained(change):
    with pytest.raises(ImproperlyConfigured, match="MAFIASITE_RATE_LIMITS"):
        read_limits([change])


async def listen(scope, receive, send):
    await receive()
    await send({"type": "websocket.accept"})
    while (await receive())["type"] == "websocket.receive":
        pass


async def test_sockets_are_limited_in_number_and_in_what_they_send(tighten):
    async def answer_to(*frames):
        scope = {"user": AnonymousUser(), "extensions": {"websocket.http.response": {}}}
        client = ApplicationCommunicator(BoundedSockets(listen), scope)
        await client.send_input({"type": "websocket.connect"})
        answer = await client.receive_output(10)
        for frame in frames:
            await client.send_input({"type": "websocket.receive", "text": frame})
        return await client.receive_output(10) if frames else answer

    tighten("socket_address=2/m")
    assert (await answer_to("x" * (LONGEST_FRAME + 1)))["code"] == 1009
    assert (await answer_to(*"x" * (FRAMES_A_MINUTE + 1)))["code"] == 1008
    refusal = await answer_to()
    assert (refusal["status"], b"retry-after" in dict(refusal["headers"])) == (429, True)
