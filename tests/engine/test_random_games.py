"""What is true of every game, checked on seeded random ones."""

import json
import random
from dataclasses import replace
from functools import cache

import pytest

from rules_engine import (
    Act,
    Expire,
    Narrator,
    Onlooker,
    Refusal,
    Unvote,
    Vote,
    events,
    load,
    save,
    seed_from,
    setups,
    step,
    view,
)
from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.saves import load_command, load_event, save_record
from rules_engine.text.rulebook import rulebook
from tests.engine.random_play import legal_commands, mixed_game, play_out, shipped_game

GAMES = [*setups(), *range(60)]
each_game = pytest.mark.parametrize("game", GAMES)


def opening_of(game):
    return mixed_game(game) if isinstance(game, int) else shipped_game(game)


@cache
def played(game):
    opening = opening_of(game)
    return opening, list(play_out(opening.state, random.Random(game)))


def some_moves(game, count):
    moves = played(game)[1]
    return random.Random(game).sample(moves, min(count, len(moves)))


def all_events(game):
    opening, moves = played(game)
    return opening.events + [event for move in moves for event in move.events]


def as_stored(value):
    """Through JSON, with the keys in PostgreSQL's order for jsonb: the shortest first."""

    def reorder(pairs):
        return dict(sorted(pairs, key=lambda pair: (len(pair[0]), pair[0])))

    return json.loads(json.dumps(value), object_pairs_hook=reorder)


def conceivable_commands(state, seat):
    seats = range(-1, len(state.seats) + 1)
    yield from (Vote(seat, target) for target in [*seats, None])
    for ability in [*ABILITIES, "fly"]:
        yield Act(seat, ability)
        yield Act(seat, ability, (0, 1))
        yield from (Act(seat, ability, (target,)) for target in seats)
    for carrier in seats:
        if carrier != seat:
            yield from (Act(seat, GANG_KILL, (target,), carrier) for target in state.living[:3])


@pytest.mark.parametrize("first", range(100, 400, 50))
def test_every_game_ends_with_no_clock_running(first):
    for number in range(first, first + 50):
        *_, last = play_out(mixed_game(number).state, random.Random(number))
        assert isinstance(last.events[-1], events.GameEnded)
        assert not last.after.clocks
        assert step(last.after, Expire()) is Refusal.GAME_OVER


@each_game
def test_lovers_live_and_die_together_and_nobody_dies_twice(game):
    for move in played(game)[1]:
        state = move.after
        assert all(state.seats[a].alive == state.seats[b].alive for a, b in state.lovers)
        assert sorted([*state.deaths, *state.living]) == list(range(len(state.seats)))


@each_game
def test_a_step_never_changes_its_input(game):
    state = opening_of(game).state
    for move in played(game)[1]:
        saved = save(state)
        outcome = step(state, move.command)
        assert save(state) == saved
        state = outcome.state


@each_game
def test_a_game_stored_at_every_step_plays_on_the_same(game):
    for number, move in enumerate(played(game)[1]):
        saved = save(move.before)
        stored = as_stored(saved) if number % 2 else json.loads(json.dumps(saved, sort_keys=True))
        loaded = load(stored)
        assert loaded == move.before
        assert step(loaded, move.command) == (move.after, move.events)
        if number < 4:
            assert view(loaded, Onlooker.HOST) == view(move.before, Onlooker.HOST)


@each_game
def test_commands_and_events_survive_storage(game):
    for move in played(game)[1]:
        assert load_command(as_stored(save_record(move.command))) == move.command
    for event in all_events(game):
        assert load_event(as_stored(save_record(event))) == event


@each_game
def test_exactly_what_is_offered_is_accepted(game):
    rng = random.Random(game)
    for move in some_moves(game, 8):
        state = move.before
        for seat in {rng.randrange(len(state.seats)), getattr(move.command, "seat", 0)}:
            legal = set(legal_commands(state, seat))
            for command in legal.union(conceivable_commands(state, seat)):
                assert isinstance(step(state, command), Refusal) != (command in legal), command
            if Unvote(seat) not in legal:
                # Withdrawing a vote that was never cast is harmless, so it need not be refused.
                outcome = step(state, Unvote(seat))
                assert isinstance(outcome, Refusal) or outcome == (state, [])


@each_game
def test_a_repeated_command_changes_nothing(game):
    for move in played(game)[1]:
        if not isinstance(move.command, Expire) and move.after.phase == move.before.phase:
            again = step(move.after, move.command)
            assert isinstance(again, Refusal) or again == (move.after, [])


@each_game
def test_only_the_kill_depends_on_the_order_of_submission(game):
    rng = random.Random(game)
    for move in played(game)[1]:
        state = move.before
        if move.command != Expire() or state.tied:
            continue
        kills = [order for order in state.orders if order.ability == GANG_KILL]
        others = [order for order in state.orders if order.ability != GANG_KILL]
        mixed = rng.sample(others, len(others))
        cut = rng.randint(0, len(mixed))
        commands = [Vote(*vote) for vote in rng.sample(state.votes, len(state.votes))] + [
            Act(o.seat, o.ability, o.targets, o.carrier) for o in mixed[:cut] + kills + mixed[cut:]
        ]
        again = replace(state, votes=[], orders=[])
        for command in [*commands, Expire()]:
            again = step(again, command).state
        assert sorted(again.votes) == sorted(move.after.votes)
        assert replace(again, votes=move.after.votes) == move.after


@each_game
def test_every_event_can_be_narrated(game):
    state = played(game)[0].state
    narrator = Narrator(state.rules, [f"Player {n}" for n in range(len(state.seats))])
    bookkeeping = (
        events.Dealt | events.Drew | events.PhaseBegan | events.ClockSet | events.ClockStopped
    )
    # The public event just before each of these says it all.
    told_already = {"died_vote", "died_own_bomb", "died_disqualified"}
    for event in all_events(game):
        silent = isinstance(event, bookkeeping) or getattr(event, "reason", "") in told_already
        assert bool(narrator.tell(event)) != silent, event
    assert all(rulebook(state.house).values())


def other_world(state, viewer, rng):
    """The same game as far as the viewer can tell, with every secret from them changed."""
    seated = isinstance(viewer, int)
    gang = state.gang(viewer) if seated else None
    known = {n for n in range(len(state.seats)) if n == viewer or (gang and state.gang(n) == gang)}
    hidden = [n for n in range(len(state.seats)) if n not in known]
    seats = list(state.seats)
    for number, source in zip(hidden, rng.sample(hidden, len(hidden)), strict=True):
        role = state.seats[source].role
        seats[number] = replace(seats[number], role=role, dealt=role)
    for number in range(len(seats)):
        if number != viewer:
            seats[number] = replace(seats[number], uses=(), results=())
    asked = state.tied and state.deaths[-1] == viewer
    team = state.team(viewer) if seated and state.seats[viewer].alive else []
    return replace(
        state,
        seed=seed_from(rng.randrange(1000)),
        seats=seats,
        orders=[
            o
            for o in state.orders
            if o.seat == viewer or (o.seat in team and o.ability == GANG_KILL)
        ],
        lovers=tuple(pair for pair in state.lovers if viewer in pair),
        clocks={name: c for name, c in state.clocks.items() if c.audience.includes(viewer)},
        deaths=state.deaths
        if asked
        else tuple(sorted(state.deaths, key=lambda n: (n != viewer, n))),
    )


@each_game
def test_two_worlds_look_the_same_to_whoever_cannot_tell_them_apart(game):
    rng = random.Random(game)
    for move in some_moves(game, 10):
        state = move.before
        for viewer in [Onlooker.SPECTATOR, *range(len(state.seats))]:
            assert view(other_world(state, viewer, rng), viewer) == view(state, viewer)


@each_game
def test_two_worlds_answer_a_command_alike(game):
    def answer(state, command):
        outcome = step(state, command)
        if isinstance(outcome, Refusal):
            return outcome
        seen = [event for event in outcome.events if event.audience.includes(command.seat)]
        # A death or the day's end makes secrets public by design.
        public = events.VotingClosed | events.TieBroken | events.Died
        cut = next((n for n, event in enumerate(seen) if isinstance(event, public)), len(seen))
        return seen[:cut]

    rng = random.Random(game)
    for move in some_moves(game, 5):
        state = move.before
        seat = getattr(move.command, "seat", 0)
        twin = other_world(state, seat, rng)
        for command in conceivable_commands(state, seat):
            assert answer(twin, command) == answer(state, command), command


@each_game
def test_a_night_shows_the_public_only_its_dead_in_seat_order(game):
    dawn = (
        events.Died
        | events.NobodyDied
        | events.RoleShown
        | events.PhaseBegan
        | events.ClockSet
        | events.LyloAnnounced
        | events.GameEnded
    )
    for move in played(game)[1]:
        if move.before.phase.kind == "night":
            public = [event for event in move.events if event.audience.public]
            assert not public or isinstance(move.command, Expire)
            assert all(isinstance(event, dawn) for event in public)
            dead = [event.seat for event in public if isinstance(event, events.Died)]
            assert dead == sorted(dead)
