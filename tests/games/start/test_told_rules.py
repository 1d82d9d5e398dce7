"""What a game tells its players of how it is dealt and how a vote is won."""

import pytest

from games.models import Setup
from games.play.start import hosting
from tests.support.cast import Cast, client_for, plain, user

pytestmark = pytest.mark.django_db


def rules_of_d6(reader, **options):
    plan = hosting.Plan("Dice", Setup.objects.get(slug="d6"), options=options)
    game = hosting.create_game(user("Gwen"), plan)
    return plain(client_for(reader).get(f"{game.get_absolute_url()}rules/"))


def test_anyone_can_read_the_dice_table_of_a_semi_open_game():
    page = rules_of_d6(None)
    assert "Rolls a 6-sided die 6 times. How many land in a column picks its row." in page
    assert "(1, 2 or 3)" in page
    assert "Vanilla Town fills the Town up to 10 seats" in page


def test_a_secret_role_list_hides_the_dice_table():
    assert "rolled" not in rules_of_d6("Ann", role_list="secret")


def test_the_count_of_an_election_does_not_speak_of_a_majority():
    cast = Cast(mayor=True, tally_every=1)
    cast.vote("Bob", "Ann")
    assert cast.posts()[-1].source.startswith("Most votes elects a mayor")
    cast.reach_deadline()
    cast.vote("Bob", "Ann")
    assert cast.posts()[-1].source == "It takes 6 for a majority."
