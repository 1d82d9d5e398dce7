import html
import re

import pytest

from tests.support.cast import Cast, client_for

pytestmark = pytest.mark.django_db

READING = ["Bookmark", "Mark unread from here", "Tally then"]
WRITING = ["Quote", "👍", "👎", "❤️", "😂", "🤔", "👀", "Multi-quote"]


def footer_of(cast, name, path=""):
    return re.findall("<footer>(.*?)</footer>", cast.get(name, path).content.decode())[-1]


@pytest.mark.parametrize(
    ("name", "labels"),
    [
        (None, ["Tally then"]),
        ("Xia", READING),
        ("Cat", [*WRITING, *READING, "Report"]),
        ("Gwen", [*WRITING, *READING, "Add to the index", "Hide", "Filler?"]),
    ],
)
def test_a_post_has_only_the_links_that_its_reader_can_follow(name, labels):
    cast = Cast()
    cast.say("Ann", "Good morning.")
    for other in (None, "Xia", "Cat", "Gwen"):  # Each of them fills the cache first.
        cast.get(other)
    footer = footer_of(cast, name)
    assert re.findall(r"<(?:a|button) [^>]*> ?([^<]+)", footer) == labels
    assert footer_of(cast, name, "find/?seat=0") == footer
    assert footer in cast.get(name, "live/?room=thread&after=0").json()["posts"][-1]["html"]
    for link in re.findall('href="(.*?)"', footer):
        assert client_for(name).get(html.unescape(link)).status_code == 200, link


def test_posts_that_look_alike_keep_their_own_number_words_and_vote(day):
    day.say("Ann", "First.\n\n/vote Bob")
    day.say("Ann", "Second.\n\n/vote Cat")
    drawn = re.findall("(?s)<article.*?</article>", day.get(None).content.decode())[-2:]
    for article, post in zip(drawn, day.posts()[-2:], strict=True):
        assert f'id="p{post.number}"' in article
        assert post.html in article
        assert f'counted">{post.counted}<' in article
