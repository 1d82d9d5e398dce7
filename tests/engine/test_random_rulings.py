"""Random games in which a host rules at random, to the end."""

import random
from collections import Counter
from typing import get_args

import pytest

from rules_engine import (
    Declare,
    HoldDusk,
    Narrator,
    Onlooker,
    Refusal,
    ResumeVote,
    Ruling,
    SetEndings,
    SkipNext,
    SkipPhase,
    TakeBack,
    events,
    findings,
    givable,
    load,
    night_calls,
    pending_rulings,
    reopen,
    ruling_kinds,
    save,
    step,
    view,
    would_wait,
)
from rules_engine.bots import BOTS
from rules_engine.bots.table import BotTable
from rules_engine.chats import chats
from rules_engine.game.audience import HOSTS
from rules_engine.game.rulings import RulingKind
from rules_engine.library.new_items import with_item
from rules_engine.phases import phases_so_far
from rules_engine.rules.additions import Additions, OwnItem
from rules_engine.saves import load_event, save_record
from tests.engine.logged_commands import load_command
from tests.engine.played_games import as_stored
from tests.engine.random_play import mixed_game, random_command
from tests.engine.random_setups import library_game
from tests.engine.test_random_repairs import random_repair

STEPS = 80
FOR_HOSTS = (
    events.Ruled,
    events.RulingTakenBack,
    events.RulingLapsed,
    events.TrueResult,
    events.EndingDue,
    events.SkipSet,
    events.DuskHoldSet,
)


def random_ruling(state, rng):
    kind, seat = rng.choice(ruling_kinds(state)), rng.choice(state.living or [0])
    if kind in ("rewrite", "withhold") and state.orders:
        seat = rng.choice(state.orders).seat
    if kind == "take_item":
        seat = rng.choice([n for n, held in enumerate(state.seats) if held.items] or [seat])
    held = [power.ability for power in state.seats[seat].powers]
    ability = rng.choice(givable(state) if kind == "give" or not held else held)
    return Ruling(
        kind,
        seat,
        side=rng.choice(sorted(state.rules.sides)),
        ability=ability,
        text="You hear footsteps.",
        finding=rng.choice(["", *findings(ability)]),
        flip=rng.choice(["", "mafia", *sorted(state.rules.roles)]),
        amount=rng.choice([None, -1, 0, 1, 1, 3]),
        shown=rng.random() < 0.5,
        item=rng.choice(sorted(state.rules.items)),
        to=rng.choice([None, *state.living]),
        at_once=rng.random() < 0.2,
    )


def host_command(state, rng):
    if rng.random() < 0.7:
        return random_ruling(state, rng)
    commands = [HoldDusk(0), HoldDusk(2), HoldDusk(2), ResumeVote(3), SkipNext(), SkipPhase()]
    commands += [SetEndings(automatic=False), SetEndings(automatic=True), random_repair(state, rng)]
    return rng.choice([*commands, *map(TakeBack, state.rulings[:1])])


def with_more_rules(state, rng):
    changes = {"protection": rng.choice(["all", "one"])}
    if not state.house.hammer:
        changes["eliminations"] = rng.choice([1, 2, 3])
    if not state.house.duel and not state.house.drug_addict:
        changes |= {"leaderless": False, "endings": rng.choice(["automatic", "host"])}
    state, _ = with_item(state, OwnItem(name="Vial", power="1-shot heal"), Additions())
    state.rules = state.rules.model_copy(update={"options": state.house.model_copy(update=changes)})
    return state


def check(before, command, state, happened):
    narrator = Narrator(state.rules, [f"P{n}" for n in range(len(state.seats))])
    assert sorted([*state.deaths, *state.living]) == list(range(len(state.seats)))
    assert bool(state.ending) != ("phase" in state.clocks)
    assert all(target is None or state.seats[target].alive for _, target in state.votes)
    assert len(phases_so_far(state)) == state.phases_begun
    assert all(
        state.gang(seat) == chat.id
        for chat in chats(state)
        if chat.id == "mafia" and not state.ending
        for seat in chat.members
    )
    for event in happened:
        assert narrator.tell(event) or not isinstance(event, FOR_HOSTS)
        if isinstance(event, FOR_HOSTS):
            assert event.audience == HOSTS
            assert load_event(as_stored(save_record(event))) == event
    # No ruling goes in silence, and none outstays its phase.
    settled = {e.ruling for e in happened if hasattr(e, "ruling") and not getattr(e, "waits", 0)}
    assert set(before.rulings) - set(state.rulings) <= settled
    if state.ending or state.phase != before.phase:
        assert all(ruling.kind == "flip" and not state.ending for ruling in state.rulings)
    if isinstance(command, Ruling) and would_wait(before, command):
        assert all(isinstance(event, FOR_HOSTS) for event in happened)
        for viewer in (command.seat, Onlooker.SPECTATOR):
            assert view(state, viewer) == view(before, viewer)
    if before.house.endings == state.house.endings == "host" and state.ending:
        assert state.ending.kind in ("declared", "abandoned")


def play_with_rulings(state, rng, carried_out):
    ended = []
    for _ in range(STEPS):
        if state.ending:
            break
        if ended and rng.random() < 0.02:
            state = reopen(state, ended.pop(), 12).state
        by_host = rng.random() < 0.3
        command = host_command(state, rng) if by_host else random_command(state, rng)
        if isinstance(outcome := step(state, command), Refusal):
            assert by_host
            continue
        check(state, command, *outcome)
        carried_out.update(
            e.ruling.kind for e in outcome.events if isinstance(e, events.Ruled) and not e.waits
        )
        ended += [state] * (outcome.state.phase != state.phase)
        state = outcome.state
        if by_host:
            assert load_command(as_stored(save_record(command))) == command
            view(state, rng.choice([Onlooker.HOST, *range(len(state.seats))]))
            pending_rulings(state)
    assert load(as_stored(save(state))) == state
    night_calls(state)
    return state


def end(state, rng):
    if not state.ending and rng.random() < 0.7:
        winners = tuple(sorted(rng.sample(range(len(state.seats)), 2)))
        outcome = step(state, Declare(winners))
        check(state, None, *outcome)
        assert outcome.state.ending.winners == winners
        return outcome.state
    table = BotTable(state, BOTS[rng.choice(sorted(BOTS))], "seed")
    for _ in table.play():
        pass
    return table.state


def play_many(numbers):
    carried_out = Counter()
    for number in numbers:
        rng = random.Random(number)
        state = with_more_rules((mixed_game if number % 2 else library_game)(number).state, rng)
        state = end(play_with_rulings(state, rng, carried_out), rng)
        assert state.ending, number
        for seat in range(len(state.seats)):
            view(state, seat)
    return carried_out


def test_games_with_random_rulings_reach_their_end():
    assert len(play_many(range(40))) > 10


@pytest.mark.thorough
def test_many_more_such_games_carry_out_every_kind_of_ruling():
    assert play_many(range(40, 240)).keys() >= set(get_args(RulingKind))
