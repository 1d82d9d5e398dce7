"""What counts towards a rating, and for whom."""

import re
from pathlib import Path

import pytest
from django.core.management.sql import emit_post_migrate_signal
from django.utils import timezone

from games.core.refusals import RefusedError
from games.models import Game, Member
from games.play.clock import clock
from games.play.rulings.undo import undo
from games.play.seats import seating
from games.records.models import Part, Record, Result
from rules_engine import Abandon, ChangeRole, Modkill
from tests.games.entering import as_host, open_game
from tests.games.repairing import agree
from tests.records.endings import SMALL, declare, parts, ratings, record, small, step, won_by
from tests.support.cast import TOWN, Cast, client_for, plain, user
from tests.support.races import at_once
from tests.support.theme import Themed

pytestmark = pytest.mark.django_db

MANUAL = Path(__file__).parents[2] / "docs" / "community.md"


@pytest.mark.both_databases
def test_the_manuals_example_comes_true():
    text = " ".join(MANUAL.read_text().split())
    games = re.findall(r"\| \d \| \d of \d \| [^|]*= (\d+)% \| (town|mafia) \|", text)
    expected, rating = re.search(r"\(1 − ([\d.]+)\) ÷ \(3 \+ 10\) = \*\*(\d+)", text).groups()
    for _, side in games:
        won_by(side)
    chances = Part.objects.filter(user__username="Bob").order_by("result")
    assert [part.chance for part in chances] == [int(chance) for chance, _ in games]
    assert sum(part.chance for part in chances) / 100 == float(expected)
    assert ratings("Bob") == (int(rating), None)
    assert f"mafia rating of **{ratings('Ann')[1]}**" in text
    assert f"Town rating {rating}" in plain(client_for(None).get("/people/Bob/"))


@pytest.mark.parametrize("slugs", [("one", "other"), ("", "")])
def test_another_setup_has_chances_of_its_own(slugs):
    won_by("town", small(setup=slugs[0]))
    won_by("town", small([*SMALL[:4], "doctor"], setup=slugs[1]))
    assert {part.chance for part in Part.objects.filter(kind="played")} == {50}


@pytest.mark.both_databases
def test_a_series_shares_the_chances_of_the_setup_that_it_comes_to():
    series = open_game("classic series", "6 to 10", joined=6)
    as_host(series, "host/start/")
    mafia = [seat for seat in range(6) if series.state.side(seat) != "town"]
    step(series, *(Modkill(seat, may_win=True) for seat in mafia))
    fixed = Cast([*SMALL, TOWN], series.game.setup["ruleset"])
    Game.objects.filter(pk=fixed.id).update(setup_slug="classic-6")
    won_by("town", fixed)
    assert fixed.game.result.chances == {"town": 60, "mafia": 40}


def test_a_hosts_own_setup_is_known_by_its_roles():
    won_by("town", small([*SMALL[:4], "doctor"], setup=""))
    again = won_by("town", small(["mafia_goon", "doctor", *[TOWN] * 3], setup=""))
    assert again.game.result.chances == {"town": 60, "mafia": 40}


@pytest.mark.parametrize("column", ["unlisted", "practice"])
def test_a_game_outside_the_lists_counts_for_nothing(column):
    won_by("town", small(**{column: True}))
    assert not Result.objects.exists()
    assert not Record.objects.exists()


def test_a_game_that_no_side_won_is_not_rated_and_sets_no_odds():
    clock.call_draw(small().move("Gwen"))
    step(small(), Abandon())
    declare(small())
    declare(small(), "Ann", "Bob")
    assert parts("Bob") == [("played", end, "") for end in ("draw", "abandoned", "lost", "won")]
    assert (record("Bob").played, record("Bob").won, ratings("Bob")) == (3, 1, (None, None))
    assert won_by("town").game.result.chances == {"town": 50, "mafia": 50}


def test_winners_whom_the_host_names_from_one_side_are_rated():
    declare(small(), "Bob", "Cat")
    assert [ratings(name) for name in ("Ann", "Bob", "Dan")] == [
        (None, 955),
        (1045, None),
        (955, None),
    ]


def test_a_third_party_is_not_rated_and_its_win_is_a_loss_for_both_sides():
    roles = ["mafia_goon", "serial_killer", *[TOWN] * 3]
    step(small(roles), *map(Modkill, (2, 3, 0)))
    assert parts("Bob") == [("played", "won", "")]
    assert (ratings("Ann"), ratings("Eve")) == ((None, 955), (955, None))
    chances = won_by("town", small()).game.result.chances
    assert chances == {"town": 40, "mafia": 40}


def test_a_player_who_changed_sides_is_not_rated():
    declare(step(small(), ChangeRole(1, "mafia_goon")), "Ann", "Bob")
    assert parts("Bob") == [("played", "won", "")]
    assert ratings("Ann") == (None, 1045)


def test_a_goal_judged_after_the_end_changes_the_record():
    cast = step(Themed(), Modkill(0))
    assert record("Bob").won == 0
    agree(cast, "host/goals/", seat=1, verdict="met")
    assert parts("Bob") == [("played", "won", "")]
    assert (record("Bob").won, ratings("Eve")) == (1, (1045, None))


def test_the_result_goes_to_whoever_held_the_seat_at_the_end():
    cast = small()
    seating.seat_directly(cast.move("Gwen"), 1, user("Rex").username, confirmed=True)
    won_by("town", cast)
    assert (parts("Bob"), parts("Rex")) == ([("left", "", "")], [("played", "won", "town")])
    assert (record("Bob").played, ratings("Bob")) == (0, (None, None))


def test_each_member_of_a_hydra_gets_its_result():
    cast, now = small(), timezone.now()
    seat, heads = cast.game.players.get(seat=1), {"Bob": "in", "Rex": "in", "Zed": "left"}
    for name, standing in heads.items():
        times = {"since": now, "until": now if standing == "left" else None}
        Member.objects.create(
            game_id=cast.id, player=seat, user=user(name), standing=standing, **times
        )
    seat.heads = [[user(name).pk, name, standing] for name, standing in heads.items()]
    seat.save()
    won_by("town", cast)
    assert parts("Bob") == parts("Rex") == [("played", "won", "town")]
    assert parts("Zed") == [("left", "", "")]


def test_an_undo_cannot_reopen_a_counted_game():
    cast = small()
    cast.reach_deadline()
    won_by("town", cast)
    with pytest.raises(RefusedError, match="over"):
        undo(cast.move("Gwen"), 1)
    assert ratings("Bob") == (1045, None)


def test_deleting_an_account_changes_nobody_elses_rating():
    won_by("town")
    user("Cat").delete()
    assert parts("Cat") == []
    assert ratings("Bob") == (1045, None)


def test_a_deleted_game_leaves_the_records():
    won_by("town").game.delete()
    assert (record("Bob").played, record("Bob").roles, ratings("Bob")) == (0, [], (None, None))


def test_migrating_counts_earlier_games_in_order_and_once():
    def migrate():
        emit_post_migrate_signal(verbosity=0, interactive=False, db="default")
        return list(Record.objects.order_by("pk").values())

    later, sooner = small(), small()
    won_by("town", sooner)
    won_by("mafia", later)
    counted = list(Record.objects.order_by("pk").values())
    Game.objects.filter(pk=won_by("town").id).update(state={"format": 99})
    Result.objects.all().delete()
    Record.objects.all().delete()
    assert migrate() == counted == migrate()
    assert later.game.result.chances == {"town": 60, "mafia": 40}


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
def test_games_that_end_at_once_are_all_counted():
    casts = [small() for _ in range(4)]
    assert not any(at_once(*(lambda cast=cast: won_by("town", cast) for cast in casts)))
    assert set(Record.objects.values_list("played", "hosted")) == {(4, 0), (0, 4)}
