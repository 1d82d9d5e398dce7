import pytest

from games.core.refusals import RefusedError
from games.play.clock import clock
from games.play.thread.rooms import PAGE_SIZE
from tests.support.cast import client_for, plain, user


def test_a_post_is_markdown_and_html_stays_text(day):
    day.say("Ann", "**Bold** <script>alert(1)</script> ![x](https://example.org/x.png)")
    page = day.get(None).content.decode()
    assert "<strong>Bold</strong> &lt;script&gt;" in page
    assert 'src="https://example.org' not in page


@pytest.mark.parametrize(
    ("name", "reason"),
    [("Ivy", "The dead cannot post"), ("Ann", "locked at night"), ("Zed", "spectator")],
)
def test_a_refused_post_says_why_and_keeps_its_text(day, name, reason):
    day.vote("Ivy", "Ann", "Bob", "Cat", "Dan", "Eve")
    before = len(day.posts())
    response = day.send(name, text="My <long> argument")
    assert reason in plain(response)
    assert "My &lt;long&gt; argument</textarea>" in response.content.decode()
    assert len(day.posts()) == before


def test_a_logged_out_writer_gets_their_text_back(day):
    response = day.send(None, text="Hours of work")
    assert "logged out" in plain(response)
    assert "Hours of work</textarea>" in response.content.decode()


def test_the_host_can_post_at_night_and_in_a_pause(night):
    clock.pause(night.move("Gwen"))
    assert night.say("Gwen", "Back soon. /vote Ann").post.kind == "host"


@pytest.mark.parametrize(
    ("text", "reason"), [(" \n", "Write something"), ("x" * 100_001, "100,000")]
)
def test_empty_and_overlong_posts_are_refused(day, text, reason):
    with pytest.raises(RefusedError, match=reason):
        day.say("Ann", text)


def test_a_nul_does_not_reach_the_database(day):
    assert day.say("Ann", "a\0b").post.source == "ab"


def test_a_double_click_posts_once(day):
    for _ in range(2):
        response = day.send("Ann", text="Once", key="k")
    assert "already gone through" in plain(response)
    assert [post.source for post in day.posts()[1:]] == ["Once"]


def test_a_refused_form_can_be_sent_again(day):
    clock.pause(day.move("Gwen"))
    day.send("Ann", text="Patience", key="k")
    clock.resume(day.move("Gwen"))
    day.send("Ann", text="Patience", key="k")
    assert day.posts()[-1].source == "Patience"


def test_each_room_numbers_its_own_posts(day):
    day.say("Ann", "Secret", "mafia")
    assert day.say("Ann", "Public").post.number == 2


def test_pages_links_and_resuming_at_the_first_unread(day):
    day.send("Cat", "rooms/thread/1/read/")
    for number in range(2, PAGE_SIZE + 6):
        day.say("Ann", f"Line {number}.")
    assert "Line 55." in day.text(None)
    assert "Line 50." not in day.text(None)
    assert "54 unread" in day.text("Cat", "?page=2"), "a link ahead leaves the skipped unread"
    assert day.get(None, "?post=%2351").url == f"{day.url}?page=2#p51"
    assert 'id="unread"' in day.get("Cat").content.decode()
    day.send("Cat", "rooms/thread/50/read/")
    assert "Line 55." in day.text("Cat")
    assert day.get(None, "rooms/thread/51/").url == f"{day.url}?page=2#p51"
    assert day.get(None, "rooms/thread/99/").status_code == 404
    for odd in ("0", "99", "-1", "x", "9" * 30, "²"):
        assert "Line 55." in day.text(None, f"?page={odd}")


def test_a_page_catches_up_from_its_last_post(day):
    day.say("Ann", "First")
    day.say("Bob", "Second")
    posts = day.get(None, "live/?room=thread&after=2").json()["posts"]
    assert [post["number"] for post in posts] == [3]
    assert "Second" in posts[0]["html"]


def test_times_are_shown_in_the_readers_zone(day):
    reader = user("Cat")
    reader.time_zone = "Asia/Tokyo"
    reader.save()
    assert "JST" in day.text("Cat")
    assert "JST" not in day.text(None)


def test_a_notice_does_not_carry_the_zone_of_whoever_caused_it(day):
    hammerer = user("Eve")
    hammerer.time_zone = "Asia/Tokyo"
    hammerer.save()
    day.vote("Ivy", "Ann", "Bob", "Cat", "Dan")
    day.send("Eve", text="/vote Ivy")
    assert day.phase == "Night 1"
    assert "JST" not in day.text(None)


def test_the_end_post_reveals_roles_and_actions_and_reopens_the_thread(day):
    day.vote("Ann", "Cat", "Dan", "Eve", "Fay", "Gus")
    day.act("Bob", "gang_kill", "Ivy")
    day.act("Cat", "heal", "Ivy")
    day.act("Dan", "track", "Bob")
    day.reach_deadline()
    assert "treated" not in day.text(None)
    day.vote("Bob", "Cat", "Dan", "Eve", "Fay", "Gus")
    page = day.text(None)
    for fact in ("The Town wins", "Cat Doctor Won", "Ivy was saved by Cat.", "Bob visited Ivy."):
        assert fact in page
    assert day.say("Ann", "Good game. /vote Bob").post.counted == ""


def test_the_lobby_says_what_each_game_needs_from_me(day):
    def needs(name):
        return client_for(name).get("/").context["my_games"][0].todo

    assert (needs("Cat").text, needs("Cat").urgent) == ("Vote", True)
    day.vote("Ann", "Cat")
    assert (needs("Cat").text, needs("Cat").urgent) == ("Voting for Ann", False)
    day.reach_deadline()
    assert [needs(name).text for name in ("Ann", "Cat", "Fay", "Gwen")] == [
        "You are dead",
        "Send your order",
        "Sleep until dawn",
        "Nothing to do",
    ]
    assert "Night 1" in plain(client_for(None).get("/"))
