import random
import re
from contextlib import suppress

import pytest

from games.access import Viewer
from games.core.lock import writing
from games.core.refusals import RefusedError
from games.core.steps import store_step
from games.models import Game
from games.play.clock import clock
from games.play.seats.replacements import give_seat
from games.play.thread import vote_button
from games.reading.moments import moment_at
from games.reading.names import public_names
from games.reading.polls import polls_of
from games.records.story import story_for
from games.table import Table
from rules_engine import Outcome, events
from rules_engine.game.audience import PUBLIC
from tests.support.cast import CLASSIC, MODERN, Cast, client_for, plain, user


def spectator(cast):
    return Viewer(Table(cast.game), None)


def moment(cast, number):
    return cast.get(None, f"votes/?at={number}").context["moment"]


def days(cast):
    """What the page of each poll shows."""
    return [cast.get(None, f"votes/?day={poll.key}").context for poll in polls_of(spectator(cast))]


def counts(moment):
    return [(target.name, count) for target, count, _ in moment.wagons]


def random_move(cast, rng):
    living = [cast.names[seat] for seat in cast.state.living]
    name, roll = rng.choice(living), rng.random()
    if roll < 0.06 or cast.state.phase.kind == "night":
        cast.reach_deadline()
    elif roll < 0.12 and "Eve" in living:
        cast.act("Eve", "bomb", name)
    elif roll < 0.25:
        cast.say(name, rng.choice(["Hmm.", "/unvote"]))
    else:
        choice = rng.choice([*map(str, cast.state.living[:3]), "nobody"])
        vote_button.vote(cast.move(name), choice, confirmed=True)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("roles", "ruleset"), [(MODERN, "modern"), ([*CLASSIC, "innocent", "innocent"], "classic")]
)
@pytest.mark.thorough
def test_the_tally_as_of_each_post_is_the_one_that_was_live(db, roles, ruleset, seed):
    cast, rng, live = Cast(roles, ruleset), random.Random(seed), {}
    while not cast.game.finished:
        live[len(cast.posts())] = spectator(cast).view.tally
        with suppress(RefusedError):
            random_move(cast, rng)
    viewer = spectator(cast)
    names_at = public_names(viewer)
    assert len(live) > 10
    for number, tally in live.items():
        then, names = moment_at(viewer, names_at, number), names_at(number)
        if tally is None:
            assert then is None or then.snapshot.closed
            continue
        assert then.wagons == [
            (names[w.target], len(w.voters), [names[v] for v in w.voters]) for w in tally.wagons
        ]
        assert then.not_voting == [names[seat] for seat in tally.not_voting]
        assert (then.snapshot.majority, then.snapshot.closed) == (tally.majority, bool(tally.tied))
    pages = days(cast)
    listed = [row.post_number for page in pages for row in page["rows"] if not row.died]
    assert listed == [post.number for post in cast.posts() if post.counted]
    assert all(page["chart"].closed for page in pages)


def test_the_hammer_post_shows_the_full_wagon_and_the_majority_that_it_reached(day):
    day.vote("Ann", "Cat", "Dan", "Eve", "Fay", "Gus")
    assert counts(moment(day, 5)) == [("Ann", 4)]
    assert counts(moment(day, 6)) == counts(moment(day, 7)) == [("Ann", 5)]
    text = day.text(None, "votes/?at=6&charts")
    assert "Day 1 · 5 to hammer A majority had ended the vote." in text
    assert "Hammer 5 of 5" in text


def test_a_death_by_day_drops_votes_from_the_post_that_announces_it(classic_day):
    classic_day.vote("Bob", "Cat", "Dan")
    classic_day.vote("Ann", "Eve", "Fay")
    before = len(classic_day.posts())
    classic_day.act("Eve", "bomb", "Bob")
    earlier, later = moment(classic_day, before), moment(classic_day, before + 1)
    assert (counts(earlier), earlier.snapshot.majority) == ([("Bob", 2), ("Ann", 2)], 4)
    assert (counts(later), later.snapshot.majority) == ([("Ann", 1)], 3)
    assert classic_day.text(None, "votes/").count("Died: votes by and on them drop") == 2


def test_a_death_that_brings_the_hammer_shows_the_lower_majority(db):
    cast = Cast([*CLASSIC, "innocent", "innocent"], "classic", hammer=True, opening="day")
    cast.vote("Ann", "Bob", "Cat", "Dan", "Fay")
    cast.act("Eve", "bomb", "Ivy")
    final = moment(cast, 6)
    assert (counts(final), final.snapshot.majority) == ([("Ann", 4)], 4)
    assert final.snapshot.hammered


def test_whoever_breaks_a_tie_is_not_in_the_history(classic_day):
    classic_day.vote("Ann", "Cat", "Dan", "Eve")
    classic_day.vote("Dan", "Ann", "Bob", "Fay")
    classic_day.reach_deadline()
    vote_button.vote(classic_day.move("Gus"), "0", confirmed=True)
    [page] = days(classic_day)
    assert "Gus" not in [row.who.name for row in page["rows"]]
    assert counts(moment(classic_day, len(classic_day.posts()))) == [("Ann", 3), ("Dan", 3)]


def test_votes_cleared_within_a_day_begin_a_new_poll(day):
    day.vote("Ann", "Cat", "Dan")
    with writing(day.move("Gwen")) as locked:
        closing = events.VotingClosed(PUBLIC, tuple(locked.state.votes), hammered=False)
        locked.state.votes = []
        store_step(locked, {"type": "Runoff"}, Outcome(locked.state, [closing]))
    day.vote("Bob", "Cat")
    assert [(p["poll"].title, len(p["rows"]), p["chart"].closed) for p in days(day)] == [
        ("Day 1", 2, True),
        ("Day 1, vote 2", 1, False),
    ]


def test_a_draw_closes_the_vote_as_it_stood(day):
    day.vote("Ann", "Cat")
    clock.call_draw(day.move("Gwen"))
    final = moment(day, len(day.posts()))
    assert (counts(final), final.snapshot.closed) == ([("Ann", 1)], True)


@pytest.mark.parametrize("name", [None, "Bob", "Gwen"])
def test_a_wagon_is_coloured_only_by_a_public_flip(day, name):
    def sides():
        chart = day.get(name, "votes/").context["chart"]
        return [(lane.target.name, lane.target.side, lane.peak) for lane in chart.lanes]

    day.vote("Bob", "Cat")
    day.vote("Ann", "Cat", "Dan")
    assert sides() == [("Ann", "unflipped", 2), ("Bob", "unflipped", 1)]
    day.vote("Ann", "Eve", "Fay", "Gus")
    assert sides() == [("Ann", "mafia", 5), ("Bob", "unflipped", 1)]


@pytest.mark.parametrize("at", ["0", "2", "-1", "soon", "9" * 30])
def test_the_tally_of_a_post_that_does_not_exist_is_refused_clearly(day, at):
    response = day.get(None, f"votes/?at={at}")
    assert response.status_code == 422
    assert "no such post" in plain(response) or "number of a post" in plain(response)


def replace_cat(cast):
    with writing(cast.move("Gwen")) as locked:
        give_seat(locked, locked.players[cast.seat("Cat")], user("Rex"))


def replaced_between_votes(cast):
    cast.vote("Bob", "Cat")
    cast.vote("Cat", "Dan")
    replace_cat(cast)
    cast.vote("Ann", "Rex")


def test_a_vote_belongs_to_whoever_held_the_seat_then(day):
    replaced_between_votes(day)
    page = day.text(None, "votes/")
    assert "#2 Cat (now Rex) Bob" in page
    assert "#3 Dan Cat (now Rex)" in page
    assert "#5 Rex Ann" in page
    assert counts(moment(day, 3)) == [("Bob", 1), ("Cat", 1)]
    assert counts(moment(day, 4)) == [("Bob", 1), ("Rex", 1)]
    votes = client_for(None).get(f"/api/v1{day.url}votes/").json()["votes"]
    assert [(vote["voter_name"], vote["target_name"]) for vote in votes] == [
        ("Cat", "Bob"),
        ("Dan", "Cat"),
        ("Rex", "Ann"),
    ]


def test_the_story_credits_a_vote_to_whoever_held_the_seat_then(day):
    replaced_between_votes(day)
    clock.call_draw(day.move("Gwen"))
    lines = [line for c in story_for(spectator(day)).chapters for line in c.lines]
    assert [line.who.name for line in lines if line.kind == "vote"] == ["Cat", "Dan", "Rex"]


def test_the_votes_of_an_anonymous_game_name_only_aliases_after_a_replacement(day):
    Game.objects.update(anonymous=True)
    day.game.players.filter(name="Cat").update(name="Heron")
    day.vote("Bob", "Cat")
    replace_cat(day)
    day.vote("Ann", "Rex")
    for path in (f"{day.url}votes/", f"/api/v1{day.url}votes/"):
        shown = plain(client_for(None).get(path))
        assert "Heron" in shown
        assert not re.search(r"\b(Cat|Rex)\b", shown)


def test_the_history_of_an_election_does_not_speak_of_a_majority(db):
    cast = Cast(mayor=True)
    cast.vote("Bob", "Ann", "Cat", "Dan")
    page = cast.text(None, f"votes/?at={cast.posts()[-1].number}")
    assert "As of post" in page
    assert "majority" not in page
    assert "3 of 5" not in page
