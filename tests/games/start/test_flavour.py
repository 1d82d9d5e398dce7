"""The host's own names and words for roles and seats."""

from collections import Counter

import pytest

from rules_engine import seed_from
from rules_engine.proof.scheme import deal_flavour
from tests.support.cast import Cast, plain


@pytest.mark.parametrize(("flip", "role_shown"), [("role", True), ("side", False)])
def test_flavour_is_on_the_card_and_no_more_of_it_on_the_flip_than_the_rule_shows(
    db, flip, role_shown
):
    cast = Cast(
        ["mafia", "mafia", *["townsperson"] * 5], "tabletop", start=False, opening="day", flip=flip
    )
    few = cast.send("Gwen", "host/flavour/", seats="The Cook")
    assert "1 character for 7 seats" in plain(few)
    seats = "\n".join(f"Guest {n}: <b>Came</b> late: sorry" for n in range(7))
    cast.send("Gwen", "host/flavour/", seats=seats, name_mafia="Smuggler")
    cast.fill()
    cast.start()
    own = f"Guest {cast.game.players.get(seat=0).flavour} : <b>Came</b> late: sorry"
    assert own in cast.text("Ann", "role/")
    assert "Smuggler" in cast.text("Ann", "role/")
    assert "Guest" not in cast.text(None)
    cast.vote("Ann", "Cat", "Dan", "Eve", "Fay")
    assert own in cast.text(None)
    assert ("Smuggler" in cast.text(None)) == role_shown


def test_every_seat_is_as_likely_to_get_any_character():
    deals = [deal_flavour(seed_from(n), 3, 4)[0] for n in range(800)]
    assert all(len(set(deal)) == 3 for deal in deals)
    counts = Counter(pair for deal in deals for pair in enumerate(deal))
    assert len(counts) == 12
    assert all(160 < count < 240 for count in counts.values())
