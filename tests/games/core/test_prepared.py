import pytest

from games.models import Game, Host
from games.prepared import Prepared

pytestmark = [pytest.mark.django_db, pytest.mark.both_databases]


@Prepared
def hosts(slug, from_seats):
    return Host.objects.filter(game__slug=slug, game__seats__gte=from_seats).select_related("game")


def test_each_call_has_its_own_arguments_and_fresh_rows(day, django_assert_num_queries):
    slug, seats = day.game.slug, day.game.seats
    assert hosts(slug, seats + 1) == hosts("another", seats) == []
    assert hosts.first("' OR ''='", 0) is None
    for title in ("One", "Two"):
        Game.objects.update(title=title)
        with django_assert_num_queries(1):
            assert hosts.first(slug, seats).game.title == title


def test_a_query_that_alters_its_argument_is_refused():
    with pytest.raises(TypeError, match="alters or drops"):
        Prepared(lambda title: Game.objects.filter(title__contains=title))("Inn")
