import gzip

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.models import Game
from games.snapshot import snapshot
from tests.support.cast import Cast, client_for

pytestmark = pytest.mark.both_databases


@pytest.mark.parametrize("first_visit", [True, False])
@pytest.mark.django_db(transaction=True)
def test_a_players_page_takes_eight_queries_with_claims_private_news_and_a_read_mark(first_visit):
    cast = Cast()
    if not first_visit:
        cast.send("Cat", "rooms/thread/1/read/")
    cast.say("Ann", "/claim Doctor\n\n/vote Cat")
    cast.say("Gwen", "A word with you.", room="host-3")
    cat = client_for("Cat")
    with CaptureQueriesContext(connection) as queries:
        page = cat.get(cast.url).content.decode()
    assert "claims Doctor" in page
    assert '<span class="unread">3<' in page
    assert (
        len([query for query in queries if not query["sql"].startswith(("BEGIN", "COMMIT"))]) <= 8
    )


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
