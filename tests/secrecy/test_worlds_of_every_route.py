"""Two worlds under Modern, over every route there is; and the proof that leaks are caught."""

from unittest import mock

import pytest
from django.conf import settings
from django.http import HttpResponseForbidden
from django.test import override_settings

from games.core import push
from games.core.locked_game import LockedGame
from games.inbox import outbox
from games.inbox.discord import messages
from games.inbox.push.messages import Message
from games.models import Game, Post, Room
from games.table import Table
from tests.secrecy.comparing import require_alike
from tests.secrecy.routes import API, GAME
from tests.secrecy.stage import differences, still_site
from tests.secrecy.tour import LAST, Tour, whole_reading
from tests.secrecy.worlds import FIRST, OTHER_MAFIA, OTHER_TOWN, PEOPLE, STORIES

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases, pytest.mark.thorough]
MODERN = STORIES["modern"]
HOSTS_PAGES = ["host/", "export.json", "find/?room=mafia&q=hush", "/people/Ann/", "/people/Hal/"]
HOSTS_PAGES += ["/api/v1/games/", *(API + page for page in ("", "votes/", "posts/?room=mafia"))]


@pytest.fixture(scope="module")
def tours(django_db_setup, django_db_blocker):
    def reading(moment, kind):
        if kind == "host":
            return HOSTS_PAGES if moment == LAST else ()
        return whole_reading(moment, kind)

    with django_db_blocker.unblock(), still_site(PEOPLE) as stage:
        return [
            Tour(stage, MODERN, FIRST, reading, [*FIRST.blind, "host"]),
            Tour(stage, MODERN, OTHER_MAFIA, reading, [*OTHER_MAFIA.blind, "host"]),
            Tour(stage, MODERN, OTHER_TOWN, reading),
        ]


def last_pages(tour, kind):
    return {url: text for (when, url), text in tour.seen[kind].items() if when.endswith(LAST)}


def test_two_worlds_look_the_same(tours):
    require_alike(*tours)


def test_the_worlds_differ_for_the_host_but_not_in_the_api_or_profiles(tours):
    one, two = (last_pages(tour, "host") for tour in tours[:2])
    apart = set(differences(one, two))
    assert {GAME + page for page in ("host/", "export.json", "find/?room=mafia&q=hush")} <= apart
    assert "socket" in apart
    for url in one:
        # Above <main> is the reader's own inbox count, which may rightly differ.
        if url.startswith(("/api/", "/people/")):
            assert one[url].rpartition("<main")[2] == two[url].rpartition("<main")[2]


def test_each_viewer_is_who_they_are_said_to_be(tours):
    own = {
        "spectator": f"{GAME}rooms/spectator-chat/",
        "town": f"{GAME}rooms/host-7/",
        "mafia": f"{GAME}rooms/mafia/",
        "dead": f"{GAME}rooms/dead-chat/",
        "staff": "/admin/games/game/",
    }
    for kind in FIRST.blind:
        pages = last_pages(tours[0], kind)
        opened = [whose for whose, url in own.items() if pages.get(url, "").startswith("200")]
        assert opened == [kind] * (kind in own)


def test_a_secret_page_answers_as_one_that_does_not_exist(tours):
    for kind in ("logged out", "town"):
        pages = last_pages(tours[0], kind)
        missing = {url: text for url, text in pages.items() if "nowhere" in url and GAME in url}
        assert len(missing) == 6
        for url, text in missing.items():
            # Notes are for those who have logged in.
            assert text.startswith("302" if kind == "logged out" and "notes/" in url else "404")
            for key in ("mafia", "host-1"):
                secret = pages[url.replace("nowhere", key)]
                assert _unnamed(secret, key) == _unnamed(text, "nowhere"), (kind, url, key)


def _unnamed(page, key):
    """A page may repeat the address that was asked for, as in its link to log in."""
    lines = (line for line in page.splitlines() if not line.startswith("Content-Length"))
    return [line.replace(key, "") if "next=" in line else line for line in lines]


def test_no_page_of_a_game_may_be_cached(tours):
    for kind in FIRST.blind:
        for url, text in last_pages(tours[0], kind).items():
            if text.startswith("200") and url.startswith((GAME, "/inbox/", "/calendar/")):
                assert "no-store" in text.partition("\n\n")[0], (kind, url)


def _first_role():
    game = Game.objects.get()
    return Table(game).state.seats[0].role


def leaky_middleware(get_response):
    def answer(request):
        response, page = get_response(request), request.path.removeprefix(GAME)
        if page == "rules/":
            response.content += f"<p hidden>{_first_role()}</p>".encode()
        elif page == "votes/":
            response["ETag"] = str(Game.objects.get().log.count())
        elif page == "activity/":
            response.content += str(
                Post.objects.filter(room__key="thread").latest("pk").pk
            ).encode()
        elif page == "rooms/messages-3-4/" and Room.objects.filter(key="messages-3-4").exists():
            return HttpResponseForbidden()
        return response

    return answer


def test_planted_leaks_are_caught(db):
    """In a body, a header, a gap in ids, a status, an empty frame, a mail, a push or a webhook."""
    send_pushes, compose, padded = LockedGame.send_pushes, outbox.compose, Message.padded

    def ping(locked):
        push.send_after_commit(push.frames(locked.game.pk, None, {}))
        send_pushes(locked)

    def tell(letters):
        mail = compose(letters)
        mail.body += _first_role()
        return mail

    leaky = ["rules/", "votes/", "activity/", "rooms/messages-3-4/"]
    with (
        override_settings(MIDDLEWARE=[*settings.MIDDLEWARE, f"{__name__}.leaky_middleware"]),
        mock.patch.object(LockedGame, "send_pushes", ping),
        mock.patch.object(outbox, "compose", tell),
        # Its words are the same, and only its size differs.
        mock.patch.object(Message, "padded", lambda it: padded(it) + b" " * len(_first_role())),
        mock.patch.object(messages, "notice", side_effect=lambda *_: _first_role()),
        still_site(PEOPLE) as stage,
    ):
        one, two = (
            Tour(stage, MODERN, world, lambda *_: ["", "role/", *leaky], ["town"], until="votes")
            for world in (FIRST, OTHER_MAFIA)
        )
    caught = {where for _, where in differences(one.seen["town"], two.seen["town"])}
    assert caught == {"socket", "mail", "pushes", "discord", *(GAME + page for page in leaky)}
    with pytest.raises(AssertionError, match="tell the worlds apart"):
        require_alike(one, two)
