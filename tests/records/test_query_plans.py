"""SQLite has no statistics on a real site, so a new index or filter can lead it astray."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite]


@pytest.mark.parametrize(
    ("path", "mark"),
    [
        ("/", '"finished_at" DESC'),
        ("/api/v1/games/", '"slug" ASC'),
        ("/api/v1/games/?status=finished", '"slug" ASC'),
        ("/finished/?q=inn", '"finished_at" DESC'),
    ],
)
def test_a_list_of_games_is_read_in_an_indexs_order(client, path, mark):
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    (sql,) = (query["sql"] for query in queries if mark in query["sql"])
    with connection.cursor() as cursor:
        assert "FOR ORDER BY" not in str(cursor.execute(f"EXPLAIN QUERY PLAN {sql}").fetchall())
