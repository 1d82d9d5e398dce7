"""Hidden posts and reports."""

import pytest

from games.core.refusals import RefusedError
from games.inbox.models import Note
from games.markup import parse
from games.markup.redact import TRACE, without_quotes
from games.models import HostReport, Original, PostReport
from games.play.conduct import hiding
from games.play.thread.quotes import quote
from tests.games.repairing import agree
from tests.support.cast import client_for, plain, user


def test_a_hidden_post_is_gone_from_everywhere_but_its_vote_stands(day):
    bad = day.say("Ann", "zebra words for @Dan\n\n/vote Cat").post
    reply = day.say("Bob", quote(bad, "thread") + "I agree.").post
    day.say("Cat", quote(reply, "thread") + "I do not.")
    day.say("Bob", quote(bad, "thread") + "Nice.", room="mafia")
    day.send("Eve", "notes/", bookmark=f"thread:{bad.number}", note="hm")
    before = [(post.source, post.html) for post in day.posts()]
    assert Note.objects.filter(user=user("Dan"), kind="mention").exists()

    path = f"rooms/thread/{bad.number}/hide/"
    assert day.get("Bob", path).status_code == 404
    assert "still counts" in agree(day, path, do="hide", **{"hide-reason": "Rude"})
    for page in ("", "rooms/mafia/", "find/?seat=0", "find/?seat=1", "notes/", "export.json"):
        assert b"zebra" not in day.get("Bob", page).getvalue(), page
    assert b"zebra" not in day.get("Bob", "export.html").getvalue()
    assert "zebra" not in client_for(None).get(f"/api/v1{day.url}posts/").text
    assert "I agree." not in day.text("Eve", "find/?q=zebra")
    assert not Note.objects.filter(user=user("Dan"), kind="mention").exists()
    thread = day.text(None)
    assert "The host has hidden this post. Reason: Rude" in thread
    assert "I agree." in thread
    assert "zebra" in day.text("Gwen", path)
    caught_up = day.get("Eve", "live/?room=thread&revision=0").json()
    assert [post["number"] - bad.number for post in caught_up["rewritten"]] == [0, 1, 2]
    with pytest.raises(RefusedError, match="hidden"):
        day.say("Dan", f'[quote="Ann" post={bad.number}]zebra[/quote] What?')

    assert day.votes == {"Ann": "Cat"}
    for at in (bad.number - 1, bad.number, bad.number + 1):
        assert day.get(None, f"votes/?at={at}").status_code == 200

    hiding.hide(day.move("Gwen"), "thread", reply.number)
    hiding.show_again(day.move("Gwen"), "thread", bad.number)
    assert "I agree." not in day.text(None)
    day.send("Gwen", f"rooms/thread/{reply.number}/hide/", do="show")
    assert [(post.source, post.html) for post in day.posts()] == before
    assert not Original.objects.exists()
    assert "I agree." in day.text("Eve", "find/?q=zebra")


@pytest.mark.parametrize(
    "source",
    [
        "mine\n[quote=Ann post=3]zebra",
        "mine\n[QUOTE=Ann post=3][quote]zebra[/quote]zebra[/quote]",
        "mine\n[quote=Ann post=3]`[/quote]` zebra[/quote]",
        "mine\n[quote=Ann post=3]\n```\n[/quote]\nzebra\n```\n[/quote]",
    ],
)
def test_no_spelling_of_a_quote_keeps_hidden_words(source):
    html = parse(source, quote_url=lambda room, number: f"/p/{number}/").html
    for text in without_quotes(source, html, ["/p/3/"], lambda ref: f"/p/{ref.number}/"):
        assert "zebra" not in text
        assert "mine" in text
        assert TRACE in text.replace("\\", "")


def test_a_report_of_a_post_reaches_only_the_host_who_closes_it(day):
    secret = day.say("Ann", "plotting", room="mafia").post
    path = f"rooms/mafia/{secret.number}/report/"
    assert day.get("Cat", path).status_code == 404
    assert "required" in plain(day.send("Bob", path, text=" "))
    day.send("Bob", path, text="Too <much>")
    assert "You have reported this post" in plain(day.send("Bob", path, text="Again"))
    assert Note.objects.filter(user=user("Gwen"), text="A post has been reported.").count() == 1
    assert "Too <much>" in day.text("Gwen", "host/repair/")

    close = f"host/repair/reports/{PostReport.objects.get().pk}/"
    assert day.send("Ann", close).status_code == 404
    assert "Too <much>" not in plain(day.send("Gwen", close))
    assert "closed your report" in day.posts("host-2")[-1].source


def test_a_report_of_the_host_reaches_the_staff_with_no_secret(day, admin_client):
    assert "Staff may be playing" in day.text("Ann", "report/")
    day.send("Ann", "report/", text="She is never here.")
    assert "never here" not in day.text("Gwen", "host/repair/") + day.text("Gwen", "host-log/")
    report = HostReport.objects.get()
    page = plain(admin_client.get(f"/admin/games/hostreport/{report.pk}/change/"))
    assert "She is never here." in page
    assert "Goon" not in page
    listing = "/admin/games/hostreport/"
    assert admin_client.get(f"{listing}?game__state__icontains=goon").status_code == 400
    admin_client.post(listing, {"action": "close", "_selected_action": report.pk})
    assert HostReport.objects.get().closed_at
