import re

from games.access import Viewer
from games.models import Game, Post
from games.play.conduct import hiding
from games.play.thread import misquotes, new_post
from games.play.thread.misquotes import CHANGED, MISSING, SECOND_HAND, UNCHECKED
from games.play.thread.quotes import quote
from games.table import Table
from tests.support.cast import user

SAID = """[quote=Eve]I am the cop.[/quote]
I am **not** mafia. Dan's case is weak, and I said so twice.

- Eve lurks 👀
- Fay is fine

/vote Dan"""


def marks(html):
    return re.findall('<p class="misquote">(.*?)</p>', html)


def marks_for(cast, text, room="thread", by="Ann"):
    return marks(new_post.read(Viewer(Table(cast.game), user(by)), room, text).parsed.html)


def test_a_quote_is_marked_unless_it_says_what_its_source_said(day):
    number = day.say("Cat", SAID).post.number
    expected = {
        SAID: [],
        "i am not MAFIA": [],
        "Dan’s case is **weak**": [],
        "I am not mafia.\nFay is fine": [],
        "Dan's case [...] twice. <snip> Fay is fine…": [],
        "> I am the cop.\n\nEve lurks 👀": [],
        "I am mafia.": [CHANGED],
        "I am\nmafia.": [CHANGED],
        "I am not mafia. Honest.": [CHANGED],
        "Fay is fine\nI am not mafia.": [CHANGED],
        "Eve lurks 👍": [CHANGED],
        "> I am the doctor.\n\nFay is fine": [CHANGED],
        "[spoiler=I am mafia]\nFay is fine\n[/spoiler]": [CHANGED],
        "I am the cop.": [SECOND_HAND],
    }
    found = {w: marks_for(day, f'[quote="Cat" post={number}]\n{w}\n[/quote]') for w in expected}
    assert found == expected


def test_a_wrong_author_or_a_missing_post_is_marked_and_the_writer_is_told(day):
    number = day.say("Cat", "Hello there").post.number
    posted = day.say(
        "Ann", f"[quote=Dan post={number}]Hello there[/quote][quote post=99]Hi[/quote]"
    )
    assert marks(posted.post.html) == ["Wrong author: the linked post is by Cat.", MISSING]
    assert len(posted.notes) == 2
    assert marks_for(day, f"[quote post={number}]Hello[/quote][quote=Dan]Anything[/quote]") == []


def test_a_changed_quote_stays_marked_when_it_is_quoted_in_turn(day):
    first = day.say("Cat", "I am town").post
    second = day.say("Dan", f"[quote=Cat post={first.number}]I am mafia[/quote]\nLook").post
    assert marks_for(day, quote(second, "thread")) == [CHANGED]


def test_what_the_quote_button_writes_is_never_marked(day):
    for text in (
        SAID,
        "[v]Bob[/v] @Eve",
        "[s][v]Eve[/v][/s]",
        "a [/quote] **b**",
        "[list][*]a[*]b[/list]",
        "🦦",
    ):
        day.say("Cat", text)
    # As an older parser showed it.
    Post.objects.filter(source__startswith="[list]").update(html="<p>[list][<em>]a[</em>]b</p>")
    for post in day.posts():
        assert marks_for(day, quote(post, "thread")) == [], post.source


def test_a_private_post_is_checked_only_in_its_own_room(day):
    said = day.say("Ann", "Kill the doctor", "mafia").post.number
    texts = [
        f"[quote=Ann room=mafia post={number}]{words}[/quote]"
        for number, words in [(said, "Kill the doctor"), (said, "Spare them"), (99, "Hm")]
    ]
    assert [marks_for(day, text, "mafia") for text in texts] == [[], [CHANGED], [MISSING]]
    # Once the game is over anything may be quoted, but not every room is open.
    Game.objects.update(status=Game.Status.FINISHED)
    line = day.say("Ann", "My secret", "host-1").post.number
    texts = [f"[quote=Ann room=host-1 post={line}]{w}[/quote]" for w in ("My secret", "Other")]
    assert [marks_for(day, text) for text in texts] == [[UNCHECKED]] * 2
    assert [marks_for(day, text, by="Cat") for text in texts] == [[]] * 2


def test_a_quote_past_the_limit_on_work_says_that_it_was_not_checked(day, monkeypatch):
    posts = [day.say("Cat", words).post for words in ("One thing", "Another thing")]
    text = "".join(quote(post, "thread") for post in posts)
    for limit, value in [("MAX_SOURCES", 1), ("MAX_LOADED", 30)]:
        with monkeypatch.context() as patch:
            patch.setattr(misquotes, limit, value)
            assert marks_for(day, text) == [UNCHECKED]


def test_hiding_a_post_takes_out_a_marked_quote_of_it_too(day):
    number = day.say("Cat", "Rude words").post.number
    day.say("Dan", f"[quote=Cat post={number}]Very rude words[/quote]\nReally?")
    hiding.hide(day.move("Gwen"), "thread", number)
    assert "rude" not in day.text(None).lower()
