"""Whatever a host repairs, and whenever, the game goes on, can be stored, and ends."""

import random
from dataclasses import replace

import pytest

from rules_engine import (
    Abandon,
    CancelOrder,
    CancelVote,
    ChangeRole,
    Modkill,
    Narrator,
    Onlooker,
    Refusal,
    Revive,
    Tell,
    events,
    load,
    reopen,
    save,
    step,
    view,
)
from rules_engine.chats import chats
from rules_engine.game.state import Condition
from rules_engine.saves import load_event, save_record
from tests.engine.logged_commands import load_command
from tests.engine.played_games import as_stored
from tests.engine.random_play import mixed_game, play_out, random_command, shipped_game


def random_repair(state, rng):
    seat = rng.randrange(len(state.seats))
    repairs = [
        Modkill(seat, rng.random() < 0.5),
        Revive(rng.choice(state.deaths or [seat])),
        ChangeRole(seat, rng.choice(sorted(state.rules.roles))),
        Tell(seat, "You hear footsteps."),
        *(CancelVote(voter) for voter, _ in state.votes[:1]),
        *(CancelOrder(order.seat, order.ability) for order in state.orders[:1]),
    ]
    return Abandon() if rng.random() < 0.005 else rng.choice(repairs)


def check(state, happened):
    narrator = Narrator(state.rules, [f"P{n}" for n in range(len(state.seats))])
    assert sorted([*state.deaths, *state.living]) == list(range(len(state.seats)))
    assert all(state.seats[a].alive == state.seats[b].alive for a, b in state.lovers)
    assert all(target is None or state.seats[target].alive for _, target in state.votes)
    assert bool(state.ending) != ("phase" in state.clocks)
    if state.ending:
        barred = {n for n, seat in enumerate(state.seats) if seat.modkilled and not seat.keeps_win}
        assert not barred & set(state.ending.winners)
    for event in happened:
        narrator.tell(event)
        assert load_event(as_stored(save_record(event))) == event
        if isinstance(event, events.RoleChanged | events.Recast | events.OrderCancelled):
            assert not event.audience.public
    for chat in chats(state):
        if chat.id in state.rules.sides:
            assert all(state.gang(seat) == chat.id for seat in chat.members)


def play_with_repairs(state, rng):
    ended = []
    for _ in range(60):
        if state.ending:
            break
        luck = rng.random()
        if luck < 0.04 and ended:
            state, happened = reopen(state, ended.pop(), 12)
        elif luck < 0.3:
            command = random_repair(state, rng)
            assert load_command(as_stored(save_record(command))) == command
            if isinstance(outcome := step(state, command), Refusal):
                continue
            ended += [state] * (outcome.state.phase != state.phase)
            state, happened = outcome
        else:
            after = step(state, random_command(state, rng)).state
            ended += [state] * (after.phase != state.phase)
            state = after
            continue
        check(state, happened)
        view(state, rng.choice([Onlooker.HOST, *range(len(state.seats))]))
    assert load(as_stored(save(state))) == state
    for move in play_out(state, rng):
        state = move.after
    check(state, [])
    assert state.ending


@pytest.mark.parametrize("first", range(100, 250, 50))
def test_mixed_games_survive_any_repairs(first):
    for number in range(first, first + 50):
        play_with_repairs(mixed_game(number).state, random.Random(number))


@pytest.mark.parametrize("setup", ["d6", "classic-13", "city-duel"])
def test_shipped_games_survive_any_repairs(setup):
    state = shipped_game(setup).state
    for number in range(15):
        play_with_repairs(state, random.Random(number))


def test_a_revived_seat_is_no_longer_poisoned():
    state = step(shipped_game("classic-13").state, Modkill(0)).state
    state.seats[0] = replace(state.seats[0], conditions=(Condition("poisoned", 1, 1),))
    assert not step(state, Revive(0)).state.seats[0].under("poisoned")
