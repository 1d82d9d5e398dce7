"""What is true of every game, checked on seeded random ones."""

import json
import random
from dataclasses import replace
from functools import cache
from itertools import takewhile

import pytest

from rules_engine import (
    Act,
    Expire,
    Narrator,
    Onlooker,
    Refusal,
    Spoke,
    Unvote,
    Vote,
    draft_story,
    events,
    load,
    night_calls,
    preview_finding,
    rule_fields,
    rulesets,
    save,
    seed_from,
    setups,
    step,
    view,
)
from rules_engine.abilities import ABILITIES, GANG_KILL
from rules_engine.ballots import is_hidden
from rules_engine.offers import night_offers
from rules_engine.saves import load_command, load_event, save_record
from rules_engine.text.rulebook import rulebook
from tests.engine.random_play import legal_commands, mixed_game, play_out, shipped_game, varied_game

# Every setup with a file of its own, and one or two sizes from each series.
SERIES = [
    "tabletop-9",
    "tabletop-17",
    "city-3",
    "city-9",
    "city-slow-8",
    "city-addict-4",
    "city-duel",
    "city-extra-hand-7",
    "city-three-way-10",
    "city-maniac-10",
    "ghosts-6",
    "ghosts-10",
]
GAMES = [
    *(id_ for id_ in setups() if id_.startswith(("classic", "d6"))),
    *SERIES,
    *(f"{id_}/{n}" for id_ in ("city-addict-4", "ghosts-6") for n in range(4)),
    *range(70),
]
each_game = pytest.mark.parametrize("game", GAMES)


def opening_of(game):
    if "/" in str(game):
        setup_id, number = game.split("/")
        return varied_game(setup_id, int(number))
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
    yield Spoke(seat)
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
        same_vote = (move.after.phase, move.after.voting) == (move.before.phase, move.before.voting)
        if not isinstance(move.command, Expire) and same_vote:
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
        if not all(
            not isinstance(step(replace(state, votes=[], orders=[]), c), Refusal) for c in commands
        ):
            # A bomb has since killed a sender or a target, or a self-vote was cast by default.
            assert state.phase.kind == "round" or state.house.compulsory_voting
            continue
        again = replace(state, votes=[], orders=[])
        for command in [*commands, Expire()]:
            again = step(again, command).state
        assert sorted(again.votes) == sorted(move.after.votes)
        assert sorted(again.orders, key=repr) == sorted(move.after.orders, key=repr)
        assert replace(again, votes=move.after.votes, orders=move.after.orders) == move.after


@each_game
def test_every_event_can_be_narrated(game):
    state = played(game)[0].state
    narrator = Narrator(state.rules, [f"Player {n}" for n in range(len(state.seats))])
    bookkeeping = (
        events.Dealt | events.Drew | events.PhaseBegan | events.ClockSet | events.ClockStopped
    )
    # The public event just before each of these says it all.
    told_already = {"died_vote", "died_own_bomb", "died_disqualified", "died_silence"}
    for event in all_events(game):
        silent = isinstance(event, bookkeeping) or getattr(event, "reason", "") in told_already
        assert bool(narrator.tell(event)) != silent, event
    assert all(rulebook(state.house).values())


def other_world(state, viewer, rng):
    """The same game as far as the viewer can tell, with every secret from them changed."""
    seated = isinstance(viewer, int)
    gang = state.gang(viewer) if seated else None
    known = {n for n in range(len(state.seats)) if n == viewer or (gang and state.gang(n) == gang)}
    if seated and state.seats[viewer].sat_out:
        known.update(state.killers())
    police = {n for n, seat in enumerate(state.seats) if state.rules.is_detective(seat.dealt)}
    if state.mouthpiece is not None and viewer in {state.mouthpiece, *police}:
        known.update(police)
    hidden = [n for n in range(len(state.seats)) if n not in known]
    # The last to die learns, by having a half-voice or not, whether the sides are level.
    may_have_voice = state.house.half_voice and state.deaths[-1:] == (viewer,)
    groups = [hidden]
    if may_have_voice:
        groups = [[n for n in hidden if state.seats[n].alive == alive] for alive in (True, False)]
    seats = list(state.seats)
    for group in groups:
        for number, source in zip(group, rng.sample(group, len(group)), strict=True):
            role = state.seats[source].role
            seats[number] = replace(seats[number], role=role, dealt=role)
    for number in range(len(seats)):
        if number != viewer:
            seats[number] = replace(seats[number], uses=(), results=(), cause=None, spoke_on=0)
    asked = may_have_voice or (state.tied and state.deaths[-1] == viewer)
    team = state.team(viewer) if seated and state.seats[viewer].alive else []
    if state.house.blind_mafia:
        team = []
    return replace(
        state,
        votes=[vote for vote in state.votes if vote[0] == viewer or not is_hidden(state)],
        marks=tuple(
            mark for mark in state.marks if mark in ((viewer, "muted"), (viewer, "strangled"))
        ),
        ready=tuple(seat for seat in state.ready if seat == viewer),
        unseen=state.unseen and rng.choice(sorted(state.rules.roles))
        if not state.house.duel
        else state.unseen,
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
        # A death, the end of a vote or of a duel, and sitting out tell secrets by design.
        telling = (
            events.VotingClosed
            | events.TieBroken
            | events.Died
            | events.CardShown
            | events.KillersShown
        )
        told = takewhile(lambda event: not isinstance(event, telling), outcome.events)
        return [event for event in told if event.audience.includes(command.seat)]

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
        | events.VotingOpened
        | events.CardShown
    )
    for move in played(game)[1]:
        if move.before.phase.kind == "night":
            public = [event for event in move.events if event.audience.public]
            sits_out = getattr(move.command, "ability", "") == "sit_out"
            assert not public or isinstance(move.command, Expire) or sits_out
            house = move.before.house
            for event in public:
                assert (
                    isinstance(event, dawn)
                    or (house.night_details and isinstance(event, events.NightDetail))
                    or (house.mouthpiece and isinstance(event, events.MouthpieceChosen))
                    or (house.ghosts_vote and isinstance(event, events.SatOut))
                )
            dead = [event.seat for event in public if isinstance(event, events.Died)]
            assert dead == sorted(dead)


@each_game
def test_secret_ballots_reach_nobody_but_their_voter(game):
    for move in played(game)[1]:
        if move.before.house.secret_ballots and not move.before.house.duel:
            for event in move.events:
                if isinstance(event, events.Voted | events.Unvoted):
                    assert event.audience.seats == (event.seat,)
                counts = events.Voted | events.Unvoted | events.VotingClosed | events.TieBroken
                assert not (isinstance(event, counts) and event.audience.public)


@each_game
def test_a_sign_given_at_the_table_is_what_dawn_gives(game):
    rng = random.Random(game)
    for move in played(game)[1]:
        state = move.after
        if state.phase.kind != "night" or state.phase == move.before.phase or state.ending:
            continue
        calls, signs = night_calls(state), {}
        asked = {(seat, offer.ability) for call in calls for seat, offer in call.offers}
        for seat in state.living:
            assert {(seat, offer.ability) for offer in night_offers(state, seat)} <= asked
        for call in calls:
            for seat, offer in call.offers:
                if offer.targets and offer in night_offers(state, seat):
                    state = step(
                        state, Act(seat, offer.ability, (rng.choice(offer.targets),))
                    ).state
            if call.investigates and not call.answer_last:
                signs |= {
                    (n, call.ability): preview_finding(state, n, call.ability) for n in call.seats
                }
        learned = [e for e in step(state, Expire()).events if isinstance(e, events.Learned)]
        dawn = {(event.seat, event.result.ability): event.result for event in learned}
        assert signs == {key: dawn.get(key) for key in signs}


@each_game
def test_a_draft_is_written_from_public_events_alone(game):
    opening, moves = played(game)
    rules, names = opening.state.rules, [f"Player {n}" for n in range(len(opening.state.seats))]
    for move in moves:
        public = [event for event in move.events if event.audience.public]
        assert draft_story(rules, names, move.events) == draft_story(rules, names, public)


def test_the_mixed_games_try_every_role_and_every_switch():
    states = [mixed_game(number).state for number in range(100, 400)]
    for name, field in rule_fields().items():
        if field.kind in ("switch", "choice"):
            tried = {getattr(state.house, name) for state in states}
            assert len(tried) == (len(field.choices) or 2), name
    dealt = {
        seat.role if "." in seat.role else f"{state.rules.id}.{seat.role}"
        for state in states
        for seat in state.seats
    }
    for book in rulesets().values():
        assert {
            f"{book.id}.{id_}" for id_, role in book.roles.items() if role.counts != ()
        } <= dealt
