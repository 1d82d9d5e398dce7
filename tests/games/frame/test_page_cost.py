import gzip

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game, Reaction
from games.play.activity import absences
from games.play.thread import reactions
from games.play.thread.quotes import quote
from games.snapshot import snapshot
from tests.support.cast import NAMES, TOWN, Cast, client_for

pytestmark = pytest.mark.both_databases


PAGES = ["", "live/?room=thread&after=0", "find/", "votes/", "activity/", "role/", "host/"]


def queries_by_page(cast):
    found = {}
    for name in ("Cat", "Gwen", None):
        client = client_for(name)
        for page in PAGES:
            with CaptureQueriesContext(connection) as queries:
                client.get(cast.url + page)
            found[name, page] = len(queries)
    return found


def busy_game(players):
    """Each has posted, claimed, voted, reacted, gone away and heard from the host."""
    names = [*NAMES, "Jon", "Kit", "Lou"][:players]
    cast = Cast(["mafia_goon", *[TOWN] * (players - 1)], names=names)
    for seat, name in enumerate(names):
        post = cast.say(name, f"/claim Doctor\n\n/vote {names[seat - 1]}").post
        reactions.react(cast.move(name), "thread", post.number, Reaction.Kind.AGREE)
        cast.say("Gwen", f"{quote(post, 'thread')}Noted.")
        cast.say("Gwen", "A word with you.", room=f"host-{seat + 1}")
        absences.declare(cast.move(name), 2)
    return cast


@pytest.mark.django_db
def test_a_pages_queries_do_not_grow_with_its_players_or_posts():
    small, large = busy_game(4), busy_game(12)
    for _ in range(10):
        large.say("Ann", "And another thing.")
    assert large.text("Cat").count("claims Doctor") == 12
    assert queries_by_page(large) == queries_by_page(small)


@pytest.mark.django_db
def test_a_page_is_sent_compressed_to_a_browser(day):
    response = client_for("Ann").get(day.url, headers={"Accept-Encoding": "gzip"})
    assert b"The game begins" in gzip.decompress(response.content)


@pytest.mark.django_db
def test_names_and_votes_stay_text_in_a_post(day):
    day.game.players.filter(seat=0).update(name="<i>&")
    day.say("Ann", "/vote Bob")
    day.send("Bob", "vote/", choice="0")
    page = day.get(None).content.decode()
    assert "<i>" not in page
    assert "Vote: &lt;i&gt;&amp;" in page


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_a_snapshot_only_reads_and_leaves_its_connection_as_it_was():
    def mode():
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT current_setting('transaction_isolation'),"
                " current_setting('transaction_read_only')"
            )
            return cursor.fetchone()

    cast = Cast(start=False)
    with snapshot():
        assert mode() == ("repeatable read", "on")
    cast.say("Gwen", "Welcome.", room="signup")
    with pytest.raises(Game.DoesNotExist), snapshot():
        Game.objects.get(slug="none")
    cast.say("Gwen", "Still here.", room="signup")
    assert [post.source for post in cast.posts("signup")][-2:] == ["Welcome.", "Still here."]
