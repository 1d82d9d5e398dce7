"""A form that comes again, as it was or changed, makes nothing twice and drops no words."""

import re

import pytest

from games import markup
from games.models import HostReport
from games.templatetags.boxes import LARGEST_CAP
from tests.support.cast import Cast, client_for, plain

pytestmark = pytest.mark.both_databases

SCRIPT = {"HX-Request": "true"}


def said(cast, room="thread"):
    return [post.source for post in cast.posts(room) if post.kind != "notice"]


def box(response):
    return re.search(r'<textarea id="text".*?>\n(.*?)</textarea>', response.text, re.DOTALL)[1]


def key_of(response):
    return re.search(r'id="composer".*?name="key" value="(.*?)"', response.text, re.DOTALL)[1]


def test_a_mended_post_is_handed_back_until_its_writer_wants_both(day):
    day.send("Ann", text="Helo all", key="k")
    for _ in range(2):
        page = day.send("Ann", text="Hello all", key="k")
        assert "already gone through, as #2" in plain(page)
        assert (box(page), key_of(page), said(day)) == ("Hello all", "k", ["Helo all"])
    other = re.search(r'name="key" value="([^"]*)">Post this as well', page.text)[1]
    for _ in range(2):
        day.send("Ann", text="Hello all", key=["k", other])
    assert said(day) == ["Helo all", "Hello all"]


def test_words_typed_after_a_post_come_back_alone_with_a_key_of_their_own(day):
    day.send("Ann", text="One\r\ntwo", key="k")
    page = day.send("Ann", text="One\r\ntwo\r\n\r\nThree", key="k")
    assert box(page) == "Three"
    day.send("Ann", text="Three", key=key_of(page))
    assert said(day) == ["One\ntwo", "Three"]


def test_a_preview_keeps_the_key_and_tells_of_a_post_that_went_through(day):
    assert key_of(day.send("Ann", text="Helo", key="k", preview="yes")) == "k"
    day.send("Ann", text="Helo", key="k")
    assert "already gone through" in plain(day.send("Ann", text="Hello", key="k", preview="yes"))


def test_a_page_can_ask_after_its_own_draft_and_nobody_elses(day):
    def check(name):
        return day.send(name, "rooms/mafia/", SCRIPT, text="Kill Dan", key="k", check="yes")

    assert (check("Ann").status_code, said(day, "mafia")) == (204, [])
    day.send("Ann", "rooms/mafia/", SCRIPT, text="Kill Dan", key="k")
    assert "already gone through, as #1" in plain(check("Ann"))
    assert [check(name).status_code for name in ("Bob", "Cat", None)] == [204] * 3


def test_a_post_that_was_in_time_is_not_called_late_when_it_comes_again(day):
    form = {"text": "/vote Ann", "key": "k", "phase": day.game.turn}
    day.send("Cat", **form)
    day.reach_deadline()
    answer = plain(day.send("Cat", headers=SCRIPT, **form))
    assert "already gone through" in answer
    assert "Too late" not in answer


def test_without_scripts_the_text_that_back_puts_in_a_new_page_is_asked_about(day):
    day.send("Ann", text="I do not trust Bob at al today", key="first")
    page = day.send("Ann", text="I do not trust Bob at all today", key="second")
    assert "Post this as well" in plain(page)
    day.send("Ann", text="Nor Cat, come to that", key="third")
    assert said(day) == ["I do not trust Bob at al today", "Nor Cat, come to that"]


def test_a_post_from_an_earlier_page_stays_there(day):
    page = day.send("Ann", text="Still reading", next=f"{day.url}?page=1")
    assert page.redirect_chain[-1][0] == f"{day.url}?page=1"
    assert "Posted as #2" in plain(page)


@pytest.mark.parametrize(
    ("name", "path", "more", "made"),
    [
        ("Gwen", "host/notice/", {}, said),
        ("Ann", "report/", {}, lambda _: [report.text for report in HostReport.objects.all()]),
        ("Cat", "messages/", {"to": 3}, lambda cast: said(cast, "messages-3-4")),
    ],
)
def test_any_other_mended_form_is_handed_back(db, name, path, more, made):
    cast = Cast(private_messages=True)
    cast.send(name, path, text="Helo", key="k", **more)
    page = cast.send(name, path, text="Hello", key="k", **more)
    assert "already gone through, before you changed it" in plain(page)
    assert "Hello</textarea>" in page.text
    assert made(cast) == ["Helo"]


def test_a_vote_can_be_changed_and_changed_back_from_one_page(day):
    for choice, name in (("0", "Ann"), ("1", "Bob"), ("0", "Ann"), ("0", "Ann")):
        day.send("Cat", "vote/", choice=choice, key="k")
        assert day.votes == {"Cat": name}
    assert len(said(day)) == 3


def test_a_vote_that_is_not_repeated_says_which_stands(day):
    day.send("Cat", "vote/", choice="0", key="k", next=f"{day.url}#at-1-0")
    day.vote("Bob", "Cat")
    page = day.send("Cat", "vote/", choice="0", key="k", next=f"{day.url}#at-2-0")
    assert "not repeated. You are voting for Bob." in plain(page)


@pytest.mark.parametrize("stood", [False, True])
def test_a_vote_that_was_given_up_on_cannot_arrive_late_and_undo_the_next(day, stood):
    if stood:
        day.vote("Bob", "Cat")
    day.send("Cat", "vote/", choice="1", key="second", withdraws="first")
    day.send("Cat", "vote/", choice="0", key="first")
    assert day.votes == {"Cat": "Bob"}


def test_a_script_is_told_where_to_go_and_the_message_waits_there(day):
    client, form = client_for("Cat"), {"choice": "0", "phase": day.game.turn}
    reply = client.post(f"{day.url}vote/", form, headers=SCRIPT)
    assert "Your vote is counted" in plain(client.get(reply["HX-Redirect"]))


def test_a_full_box_fits_in_a_request_and_comes_back_with_its_fault(day):
    assert f'maxlength="{LARGEST_CAP}"' in day.get("Ann").text
    assert f'maxlength="{LARGEST_CAP}"' in day.get("Gwen", "host/").text
    page = client_for("Ann").post(
        day.url,
        "text=" + "%E8%AA%9E" * LARGEST_CAP + f"&phase={day.game.turn}",
        content_type="application/x-www-form-urlencoded",
    )
    assert "at most 100,000 characters" in plain(page)
    assert box(page) == "語" * LARGEST_CAP


@pytest.mark.parametrize(("name", "parses"), [("Cat", 1), ("Zed", 0), (None, 0)])
def test_a_preview_is_parsed_once_and_only_for_a_writer(day, monkeypatch, name, parses):
    calls, parse = [], markup.parse
    monkeypatch.setattr(markup, "parse", lambda *a, **k: calls.append(a) or parse(*a, **k))
    page = day.send(name, text="Hm.\n/vote Ann", preview="yes")
    assert (len(calls), box(page)) == (parses, "Hm.\n/vote Ann")


@pytest.mark.parametrize("name", ["Zed", None])
def test_only_a_writer_has_a_quote_made(day, name):
    day.say("Ann", "Quotable")
    assert client_for(name).post(f"{day.url}rooms/thread/2/quote/").status_code == 404
    assert "[quote" not in day.get(name, "?quote=2").text


def test_a_post_begun_yesterday_says_how_to_send_it_only_if_it_can_be_sent(day):
    yesterday = day.game.turn
    for advised in (False, True):
        day.reach_deadline()
        page = plain(day.send("Ann", text="Late words", phase=yesterday))
        assert "Too late" in page
        assert ("press Post again" in page) is advised
