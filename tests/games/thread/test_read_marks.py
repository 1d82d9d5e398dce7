"""Only what has been on screen is read, and what is marked unread stays so."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.models import ReadMark
from games.play.thread.seen import MAX_RUNS, Seen
from tests.support.cast import Cast, client_for, plain, user

pytestmark = pytest.mark.django_db


@pytest.fixture
def talked(day):
    for number in range(2, 55):
        day.say("Ann", f"Post {number}")
    return day


def report(game, posts, edition="0.0", name="Cat", room="thread"):
    address = f"{game.url}rooms/{room}/999/read/"
    assert client_for(name).post(address, {"posts": posts, "edition": edition}).status_code == 204


def data(game, field, name="Cat", path=""):
    return re.search(f'data-{field}="(.*?)"', _posts_tag(game.get(name, path)))[1]


def _posts_tag(response):
    return re.search(r'<div class="posts [^>]*>', response.content.decode())[0]


def opens_at(response):
    return int(re.search(r'(?s)id="unread".*?id="p(\d+)"', response.content.decode())[1])


def watching(game, value, owner="Cat"):
    client = client_for("Cat")
    client.cookies[f"seen.{user(owner).pk}.{game.game.slug}.thread"] = value
    return client


def test_fetching_a_page_reads_nothing(talked):
    for path in ("", "", "?page=2", "live/?room=thread&after=0"):
        talked.get("Cat", path)
    assert "54 unread" in talked.text("Cat")
    assert not ReadMark.objects.exists()


def test_what_is_skipped_stays_unread_and_what_is_read_beyond_it_stays_read(talked):
    report(talked, "1-5_50-54")
    assert "44 unread" in talked.text("Cat")
    assert opens_at(talked.get("Cat")) == 6
    report(talked, "6-49")
    assert (data(talked, "read"), data(talked, "start")) == ("1-54", "end")


def test_nothing_is_read_before_it_is_posted(talked):
    report(talked, "1-999")
    talked.say("Ann", "Later")
    assert opens_at(talked.get("Cat")) == 55


def test_an_onlooker_starts_on_the_last_page_and_goes_on_from_there(talked):
    assert data(talked, "last", "Sam") == "54"
    report(talked, "51-52", name="Sam")
    assert opens_at(talked.get("Sam")) == 53
    assert 'id="p1"' in talked.get("Sam", "?unread").content.decode()


def test_a_post_marked_unread_stays_so_against_pages_that_were_open(talked):
    report(talked, "1-54")
    talked.send("Cat", "rooms/thread/20/unread/")
    report(talked, "1-54")
    assert opens_at(watching(talked, "0.0:1-54").get(talked.url)) == 20
    assert "35 unread" in talked.text("Cat")
    report(talked, "20-21", data(talked, "edition"))
    assert opens_at(talked.get("Cat")) == 22


def test_marking_unread_keeps_what_came_before_though_it_was_not_reported_yet(talked):
    watching(talked, "0.0:1-30").post(f"{talked.url}rooms/thread/20/unread/")
    assert data(talked, "read") == "1-19"


def test_marking_unread_reads_nothing(talked):
    report(talked, "1-3")
    talked.send("Cat", "rooms/thread/20/unread/")
    assert data(talked, "read") == "1-3"


def test_marking_unread_does_not_hide_from_an_undo_what_was_seen(day):
    day.reach_deadline()
    report(day, "1-999")
    day.send("Cat", "rooms/thread/1/unread/")
    assert "Read by: Cat." in day.text("Gwen", "host/repair/undo/")


def test_a_chat_opens_at_its_first_unread_too(day):
    for number in range(60):
        day.say("Ann", f"Plan {number}", "mafia")
    report(day, "1-4", name="Bob", room="mafia")
    assert opens_at(day.get("Bob", "rooms/mafia/")) == 5
    day.send("Bob", "rooms/mafia/2/unread/")
    assert opens_at(day.get("Bob", "rooms/mafia/")) == 2
    assert day.send("Cat", "rooms/mafia/2/unread/").status_code == 404


def test_the_next_page_knows_what_has_not_been_reported_and_is_told_to_send_it(talked):
    cat = watching(talked, "0.0:1-52")
    assert "2 unread" in plain(cat.get("/"))
    page = cat.get(talked.url)
    assert opens_at(page) == 53
    assert 'data-unsent="1-52"' in _posts_tag(page)
    report(talked, "1-52")
    assert 'data-unsent=""' in _posts_tag(cat.get(talked.url))


@pytest.mark.parametrize(
    ("value", "owner"),
    [("0.0:1-54", "Ann"), ("1.0:1-54", "Cat"), ("0.0:all", "Cat"), ("0.0:1-" + "9" * 20, "Cat")],
)
def test_a_cookie_of_another_user_or_deal_or_of_nonsense_counts_for_nothing(day, value, owner):
    assert "1 unread" in plain(watching(day, value, owner).get("/"))


def test_without_javascript_a_button_marks_the_page_and_goes_on(talked):
    form = re.search("<noscript><form.*?</form>", talked.get("Cat").content.decode(), re.DOTALL)[0]
    fields = dict(re.findall(r'name="(\w+)" value="(.*?)"', form))
    page = client_for("Cat").post(re.search('action="(.*?)"', form)[1], fields, follow=True)
    assert opens_at(page) == 51
    assert "4 unread" in plain(page)


def test_a_button_returns_to_the_page_that_it_was_on(talked):
    report(talked, "1-5")
    page = talked.get("Cat").content.decode()
    assert f'name="next" value="{talked.url}?page=1#unread"' in page


@pytest.mark.parametrize(("place", "lands"), [("#unread", "#p7"), ("#at-6--40", "#at-6--40")])
def test_the_buttons_under_a_post_return_to_it(talked, place, lands):
    here = f"{talked.url}?page=1"
    for path, fields in (("rooms/thread/7/unread/", {}), ("notes/", {"keep": "thread:7"})):
        reply = client_for("Cat").post(talked.url + path, fields | {"next": here + place})
        assert reply.url == here + lands


def test_a_vote_without_javascript_and_with_no_place_returns_to_its_form(day):
    here = f"{day.url}?page=1"
    sent = {"choice": "0", "phase": day.game.turn, "next": here}
    assert client_for("Cat").post(f"{day.url}vote/", sent).url == f"{here}#table"
    scripted = client_for("Dan").post(f"{day.url}vote/", sent, headers={"HX-Request": "true"})
    assert scripted["HX-Redirect"] == here


def test_a_question_and_both_its_answers_lead_back_to_the_place(day):
    day.vote("Ann", "Bob", "Dan", "Eve", "Fay")
    cat, place = client_for("Cat"), f"{day.url}?page=1#at-3--40"
    sent = {"choice": "0", "phase": day.game.turn, "next": place}
    question = cat.post(f"{day.url}vote/", sent, follow=True).content.decode()
    assert f'href="{place}">No, go back' in question
    assert f'name="next" value="{place}"' in question
    assert cat.post(f"{day.url}vote/", sent | {"confirmed": "yes"}).url == place


def test_without_javascript_a_quote_opens_on_the_page_of_its_post(talked):
    assert 'id="p53"' in talked.get("Cat", "rooms/thread/?quote=53").content.decode()


def test_joining_says_so(db):
    assert "You have joined as a player." in plain(Cast(start=False).send("Cat", "join/"))


def test_a_bookmark_is_one_press_and_its_note_returns_to_the_post(talked):
    assert "Post #7 is bookmarked. Add a note" in plain(
        talked.send("Cat", "notes/", keep="thread:7")
    )
    saved = talked.send("Cat", "notes/", bookmark="thread:7", note="Odd timing")
    assert saved.redirect_chain[0][0] == f"{talked.url}?page=1#p7"
    assert "was already bookmarked" in plain(talked.send("Cat", "notes/", keep="thread:7"))
    assert "Odd timing" in talked.text("Cat", "notes/")


def test_a_page_that_is_not_found_leads_through_the_login_and_back(day):
    page = day.get(None, "rooms/mafia/?page=2").content.decode()
    links = re.findall(r'href="(/accounts/login/.*?)"', page)
    assert links == [f"/accounts/login/?next={day.url}rooms/mafia/%3Fpage%3D2"] * 2


runs = st.lists(st.tuples(st.integers(0, 60), st.integers(0, 60)), max_size=8)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(runs, runs, st.integers(0, 60))
def test_runs_behave_as_the_sets_that_they_stand_for(one, two, limit):
    wanted = {n for a, b in one + two if a for n in range(a, b + 1) if n <= limit}
    seen = Seen.parse(str(Seen.of(one) | Seen.of(two))).up_to(limit)
    assert {n for n in range(62) if n in seen} == wanted
    assert len(seen) == len(wanted)
    assert seen.first_unread() == min(set(range(1, 62)) - wanted)


def test_past_the_limit_on_runs_the_furthest_are_unread_again():
    seen = Seen.parse("_".join(f"{n}-{n}" for n in range(1, 10_000, 2)))
    assert seen.runs == tuple((n, n) for n in range(1, 2 * MAX_RUNS, 2))
