"""Giving a webhook's address, which is then a secret."""

import pytest

from games.inbox.discord import owning, sending
from games.inbox.discord.addresses import request_for
from games.inbox.discord.models import Webhook
from games.play.clock.clock import call_draw
from mafiasite.accounts.models import User
from mafiasite.settings import KNOWN_DISCORD_HOSTS
from tests.support import discord as answers
from tests.support.cast import client_for, plain

PAGE, ADMIN = "host/settings/discord/", "/admin/discord/webhook/"
HOOK = "/api/webhooks/1/a-B_9"


@pytest.mark.parametrize(
    ("address", "path"),
    [
        (f"https://discord.com{HOOK}", "?wait=true"),
        (f"https://canary.discordapp.com{HOOK}/", "?wait=true"),
        ("https://ptb.discord.com/api/v9/webhooks/1/a-B_9?thread_id=7", "?wait=true&thread_id=7"),
        *((f"https://{host}{HOOK}", None) for host in ("discord.com.example", "xdiscord.com")),
        *((f"https://{host}{HOOK}", None) for host in ("discord.com:8443", "cdn.discord.com")),
        *((f"https://{host}{HOOK}", None) for host in ("discord.com@a.example", "127.0.0.1")),
        *((f"https://discord.com{HOOK}{end}", None) for end in ("/../..", "/github", "\n", "?a=b")),
        (f"http://discord.com{HOOK}", None),
        ("https://discord.com/channels/1/2", None),
    ],
)
def test_only_discords_webhooks_are_accepted(settings, address, path):
    """Only the string is read."""
    settings.DISCORD_HOSTS = KNOWN_DISCORD_HOSTS
    found = request_for(address)
    assert (found and found.path) == (path and f"/api/v10/webhooks/1/a-B_9{path}")


def test_a_host_adds_tests_and_removes_a_webhook(day, discord):
    address = f" {discord.webhook('game')}?thread_id=7\n"
    assert "The webhook is saved" in plain(day.send("Gwen", PAGE, address=address))
    assert owning.SENT in plain(day.send("Gwen", f"{PAGE}test/"))
    assert [message["thread"] for message in discord.channels["game"]] == ["7"]
    removed = day.send("Gwen", f"{PAGE}remove/", next=day.url + PAGE)
    assert "Add a webhook" in plain(removed)
    assert "has no webhook" in plain(day.send("Gwen", f"{PAGE}test/"))


def test_a_refused_address_is_handed_back_and_the_old_one_stands(hooked, discord):
    reply = hooked.send("Gwen", PAGE, address="https://a.example/typed")
    assert owning.NOT_A_WEBHOOK in plain(reply)
    assert b'value="https://a.example/typed"' in reply.content
    assert Webhook.objects.get(game=hooked.id).address == discord.webhook("game")


def test_a_test_says_what_went_wrong(hooked, discord, clock):
    discord.answers["game"] += [answers.too_fast(5), (502, {}, ""), answers.FORUM]
    for _ in range(2):
        assert owning.BUSY in plain(hooked.send("Gwen", f"{PAGE}test/"))
    clock.shift(5)
    for words in (owning.SILENT, sending.FORUM, sending.FORUM):
        assert words in plain(hooked.send("Gwen", f"{PAGE}test/"))
    assert discord.statuses == [429, 502, 400]


def test_with_discord_off_nothing_is_kept_or_sent(hooked, discord, heard, settings):
    settings.DISCORD_HOSTS = []
    assert owning.OFF in plain(hooked.send("Gwen", f"{PAGE}test/"))
    call_draw(hooked.move("Gwen"))
    settings.DISCORD_HOSTS = [discord.host]
    assert heard() == discord.statuses == []


def test_staff_set_and_test_the_sites(discord):
    User.objects.create_user("Root", is_staff=True)
    staff = client_for("Root")
    assert owning.NOT_A_WEBHOOK in plain(staff.post(f"{ADMIN}add/", {"address": "discord"}))
    staff.post(f"{ADMIN}add/", {"address": discord.webhook("site")})
    assert staff.get(f"{ADMIN}add/").status_code == 403
    assert client_for("Ann").post(ADMIN, {"test": ""}).status_code == 302
    assert owning.SENT in plain(staff.post(ADMIN, {"test": ""}, follow=True))
    assert len(discord.texts("site")) == 1


def test_no_page_or_export_holds_an_address(hooked, discord):
    User.objects.filter(username="Gwen").update(is_staff=True)
    hooked.send("Gwen", PAGE, address=discord.webhook("new"))
    call_draw(hooked.move("Gwen"))
    gwen, own, site = client_for("Gwen"), *Webhook.objects.order_by("pk")
    gwen.post(f"{ADMIN}{site.pk}/change/", {"address": discord.webhook("other")})
    pages = [hooked.url + page for page in (PAGE, "host-log/", "export.json", "export.html")]
    pages += [f"{ADMIN}{site.pk}/{page}/" for page in ("change", "history", "delete")]
    for page in (*pages, ADMIN, "/accounts/export/"):
        reply = gwen.get(page)
        assert reply.status_code == 200, page
        assert answers.TOKEN.encode() not in reply.getvalue(), page
    assert gwen.get(f"{ADMIN}{own.pk}/change/").status_code == 302
    assert gwen.get(f"{ADMIN}?address__startswith=h").status_code == 400
