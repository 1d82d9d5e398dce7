"""What is true of every game, checked on seeded random ones."""

import json
import random
from dataclasses import replace

import pytest

from rules_engine import (
    Act,
    Expire,
    Narrator,
    Onlooker,
    Refusal,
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
    step,
    view,
)
from rules_engine.abilities import GANG_KILL
from rules_engine.offers import night_offers
from rules_engine.saves import load_event, save_record
from rules_engine.text.rulebook import rulebook
from tests.engine.logged_commands import load_command
from tests.engine.played_games import (
    all_events,
    as_stored,
    conceivable_commands,
    each_game,
    opening_of,
    played,
    some_moves,
)
from tests.engine.random_play import WITH_A_HOST, legal_commands, mixed_game, play_out
from tests.engine.test_random_rulings import with_more_rules

pytestmark = pytest.mark.thorough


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
            Act(o.seat, o.ability, o.targets, o.carrier, o.text)
            for o in mixed[:cut] + kills + mixed[cut:]
        ]
        if not all(
            not isinstance(step(replace(state, votes=[], orders=[]), c), Refusal) for c in commands
        ):
            # A sender or a target has since been killed, or a self-vote was cast by default.
            sender_died = any(order.seat not in state.living for order in state.orders)
            assert sender_died or state.phase.kind == "round" or state.house.compulsory_voting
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
                if len(offer.targets) >= offer.picks and offer in night_offers(state, seat):
                    targets = tuple(rng.sample(offer.targets, offer.picks))
                    text = "Some words" if offer.text_limit else ""
                    state = step(state, Act(seat, offer.ability, targets, text=text)).state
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
    hosted = [with_more_rules(state, random.Random(n)) for n, state in enumerate(states[:30])]
    for name, field in rule_fields().items():
        if field.kind in ("switch", "choice"):
            among = hosted if name in WITH_A_HOST else states
            tried = {getattr(state.house, name) for state in among}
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
