"""Two worlds: games with one public history must look the same to whoever may not know more."""

import re

import pytest
from django.db import transaction
from django.utils import timezone

from games import push
from mafiasite.accounts.models import User
from tests.support.cast import TOWN, Cast, client_for, user

PATHS = [
    *("", "role/", "rules/", "host/", "rooms/signup/", "rooms/thread/2/"),
    *(f"rooms/{key}/" for key in ("mafia", "lovers-2-3", "host-1", "host-7", "nowhere")),
    *(f"rooms/{key}/1/" for key in ("mafia", "host-1", "nowhere")),
    *(f"live/?room={key}&after=0" for key in ("thread", "mafia", "host-1", "nowhere")),
    *(f"live/?tab={tab}" for tab in ("role", "host")),
]
ADMIN = ["/", "/admin/", "/admin/games/game/", "/admin/games/deadline/"]
TOKENS = re.compile(r"\b[A-Za-z0-9]{64}\b|\b[0-9a-f]{24}\b|\b[0-9a-f]{8}-[0-9a-f-]{27}\b")
ROW_IDS = re.compile(
    r'(name=\\?"phase\\?" value=\\?"|"phase": "|/game/|selected_action" value=")\d+'
)


def modern_one():
    cast = Cast(["mafia_goon", "mafia_role_cop", "doctor", "tracker", *[TOWN] * 5])
    cast.say("Ann", "Lie low", "mafia")
    cast.vote("Ivy", "Ann")
    cast.reach_deadline()
    cast.act("Ann", "gang_kill", "Hal")
    cast.act("Cat", "heal", "Gus")
    yield cast
    cast.reach_deadline()
    yield cast


def modern_two():
    cast = Cast([TOWN, "tracker", "mafia_role_cop", TOWN, "doctor", "mafia_goon", *[TOWN] * 3])
    cast.vote("Ivy", "Ann")
    cast.reach_deadline()
    for text in ("Who?", "Hal.", "Done."):
        cast.say("Cat", text, "mafia")
    cast.say("Ann", "A question", "host-1")
    yield cast
    cast.act("Fay", "gang_kill", "Hal", by="Cat")
    cast.act("Bob", "track", "Cat")
    cast.reach_deadline()
    yield cast


def classic_one():
    roles = ["mafia_don", "mafia_goon", "lover", "vigilante", *["innocent"] * 5]
    cast = Cast(roles, "classic")
    cast.act("Cat", "love", "Dan")
    cast.act("Ann", "gang_kill", "Ivy")
    cast.act("Dan", "shoot", "Hal")
    yield cast
    cast.reach_deadline()
    yield cast


def classic_two():
    roles = ["innocent", "vigilante", "innocent", "mafia_goon", "mafia_don", "lover"]
    cast = Cast([*roles, *["innocent"] * 3], "classic")
    yield cast
    cast.act("Fay", "love", "Ann")
    cast.act("Eve", "gang_kill", "Hal")
    cast.act("Bob", "shoot", "Ivy")
    cast.reach_deadline()
    yield cast


def masked(text):
    return ROW_IDS.sub(r"\1", TOKENS.sub("", text))


def seen_by(name, world, monkeypatch):
    """Every page and push that reaches this viewer. The world is then undone."""
    seen = []
    User.objects.get_or_create(username="Staff", is_staff=True)
    own = f".user.{user(name).pk}" if name else "never"
    with transaction.atomic():

        def note(messages):
            mine = (m for group, m in messages if group.endswith(own) or ".user." not in group)
            seen.extend(masked(message.get("text", "")) for message in mine)

        monkeypatch.setattr(push, "send_after_commit", note)
        client = client_for(name)
        for cast in world():
            for url in (*(cast.url + path for path in PATHS), *ADMIN):
                response = client.get(url)
                headers = sorted(set(response.headers) - {"Content-Length"})
                seen.append((url, response.status_code, headers, masked(response.content.decode())))
        transaction.set_rollback(True)
    return seen


@pytest.mark.parametrize("name", [None, "Zed", "Staff", "Gus", "Ivy"])
@pytest.mark.parametrize("worlds", [(modern_one, modern_two), (classic_one, classic_two)])
def test_two_worlds_look_the_same(db, time_machine, monkeypatch, name, worlds):
    time_machine.move_to(timezone.now(), tick=False)
    one, two = (seen_by(name, world, monkeypatch) for world in worlds)
    assert one == two


def test_the_two_worlds_do_differ_for_someone_who_knows(db, time_machine, monkeypatch):
    time_machine.move_to(timezone.now(), tick=False)
    assert seen_by("Gwen", modern_one, monkeypatch) != seen_by("Gwen", modern_two, monkeypatch)


@pytest.mark.parametrize("name", [None, "Zed", "Cat"])
@pytest.mark.parametrize("path", ["rooms/mafia/", "rooms/host-1/", "rooms/mafia/1/", "host/"])
def test_a_secret_page_answers_as_one_that_does_not_exist(day, name, path):
    day.say("Ann", "Secret", "mafia")
    secret, missing = day.get(name, path), day.get(name, "rooms/nowhere/")
    assert secret.status_code == missing.status_code == 404
    assert dict(secret.headers) == dict(missing.headers)
    assert masked(secret.content.decode()) == masked(missing.content.decode())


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


def test_no_page_of_a_game_may_be_cached(day):
    for path in ("", "role/", "rooms/mafia/", "live/?room=mafia"):
        assert "no-store" in day.get("Ann", path).headers["Cache-Control"]
