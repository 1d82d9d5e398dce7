"""A Discord that refuses, hangs and rate-limits."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.core import notices
from games.core.lock import writing
from games.inbox import ticks
from games.inbox.discord import courier, messages, sending
from games.inbox.discord.models import Announcement, Webhook
from games.play.clock.clock import call_draw
from mafiasite import outbox
from mafiasite.accounts.models import User
from tests.inbox.helpers import notes
from tests.support import discord as answers
from tests.support.cast import Cast, client_for


def announce(cast, *texts):
    with writing(cast.move("Gwen")) as locked:
        for text in texts:
            notices.announce(locked, "News", text)


def bodies(texts):
    return "".join(text.splitlines()[2] for text in texts)


def test_an_empty_bucket_is_waited_for_and_never_overdrawn(hooked, discord, heard, clock):
    announce(hooked, *"abcdefg")
    assert bodies(heard()) == "abcde"
    clock.shift(answers.WINDOW)
    assert bodies(heard()) == "fg"
    assert discord.statuses == [200] * 7


@pytest.mark.both_databases
@pytest.mark.parametrize("everywhere", [False, True])
def test_a_429_is_waited_out_in_order(hooked, discord, heard, clock, everywhere):
    discord.answers["game"].append(answers.too_fast(90, everywhere=everywhere))
    announce(hooked, *"ab")
    call_draw(hooked.move("Gwen"))
    assert len(heard("site")) == (not everywhere)
    clock.shift(89)
    assert heard() == []
    clock.shift(1)
    assert bodies(heard()[:2]) == "ab"
    assert len(heard("site")) == everywhere


@pytest.mark.parametrize(
    "answer",
    [
        (500, {}, {"code": 0}),
        (403, {}, "<html>A firewall</html>"),
        (429, {"Retry-After": "nan"}, ""),
        (307, {"Location": f"/api/v10/webhooks/1/{answers.TOKEN}"}, ""),
    ],
)
def test_a_passing_fault_delays_and_nothing_overtakes(hooked, discord, heard, clock, answer):
    discord.answers["game"].append(answer)
    announce(hooked, "a")
    assert heard() == []
    announce(hooked, "b")
    assert heard() == []
    assert len(discord.statuses) == 1
    clock.shift(outbox.FIRST_RETRY)
    assert bodies(heard()) == "ab"


def test_a_blocked_message_is_dropped_and_the_next_goes(hooked, discord, heard):
    discord.answers["game"].append(answers.AUTOMOD)
    announce(hooked, *"ab")
    assert bodies(heard()) == "b"


def test_a_second_courier_waits_behind_the_first(hooked, heard, clock):
    announce(hooked, *"ab")
    outbox.claim(Announcement.objects.filter(text__endswith="a"))
    assert heard() == []
    clock.shift(outbox.CLAIM)
    assert bodies(heard()) == "ab"


def test_old_news_is_given_up(hooked, heard, clock):
    announce(hooked, "a")
    clock.shift(courier.LIFE + timedelta(seconds=1))
    courier.forget_old()
    assert heard() == []


def test_a_fault_in_the_writing_costs_only_that_message(hooked, heard, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(messages, "notice", None)
        announce(hooked, "a")
    assert hooked.posts()[-1].source == "a"
    monkeypatch.setitem(messages._WRITERS, "count", None)
    hooked.vote("Ivy", "Ann")
    assert heard() == []
    announce(hooked, "b")
    assert bodies(heard()) == "b"


@pytest.mark.both_databases
@pytest.mark.parametrize("answer", [answers.UNKNOWN, answers.BAD_TOKEN, answers.FORUM])
def test_a_dead_webhook_is_not_tried_again_and_its_host_is_told(
    hooked, discord, heard, caplog, answer
):
    discord.answers["game"].append(answer)
    announce(hooked, *"ab")
    assert heard() == []
    announce(hooked, "c")
    assert heard() == []
    assert len(discord.statuses) == 1
    assert notes("Gwen", "host") == [courier.GAMES_IS_DEAD]
    assert "Nothing is being posted" in hooked.text("Gwen", "host/settings/discord/")
    assert caplog.text
    assert answers.TOKEN not in caplog.text
    hooked.send("Gwen", "host/settings/discord/", address=discord.webhook("new"))
    announce(hooked, "d")
    assert bodies(heard("new")) == "d"


def test_the_staff_are_told_of_the_sites(hooked, discord, heard):
    User.objects.create_user("Root", is_staff=True)
    discord.answers["site"].append(answers.UNKNOWN)
    call_draw(hooked.move("Gwen"))
    heard()
    assert notes("Root") == [courier.SITES_IS_DEAD]
    assert notes("Gwen", "staff") == notes("Gwen", "host") == []
    assert b'href="/admin/"' in client_for("Root").get("/inbox/").content.partition(b"<main")[2]
    for name in ("Root", "Gwen"):
        page = client_for(name).get("/inbox/settings/").content
        assert (b"needs its staff" in page) == (name == "Root")


def test_a_silent_discord_costs_a_round_one_timeout(hooked, discord, heard, clock, monkeypatch):
    discord.answers["game"].append(answers.HANG)
    call_draw(hooked.move("Gwen"))
    with monkeypatch.context() as patch:
        patch.setattr(sending, "TIMEOUT_SECONDS", 0.5)
        assert heard("site") == []
    assert Announcement.objects.filter(failures=1, due_at__gt=timezone.now()).count() == 1
    assert "cannot be reached" in hooked.text("Gwen", "host/settings/discord/")
    assert len(heard("site")) == 1


@pytest.mark.django_db(transaction=True)
def test_mail_and_moves_go_on_while_discord_hangs(office, discord, monkeypatch):
    monkeypatch.setattr(sending, "TIMEOUT_SECONDS", 60)
    cast = Cast()
    ticks.tick().join()
    Webhook.objects.create(game=cast.game, address=discord.webhook("game"))
    discord.answers["game"].append(answers.HANG)
    announce(cast, "a")
    posting = ticks.tick()
    assert discord.hanging.wait(30)
    cast.vote("Ivy", "Ann")
    ticks.tick().join()
    assert not ticks.outbox.due().exists()
    assert posting.is_alive()
    discord.let_go.set()
    posting.join()
