"""Nothing that a viewer gets from the engine depends on what they may not know."""

import random
from dataclasses import replace
from itertools import takewhile

from rules_engine import (
    Expire,
    Onlooker,
    Refusal,
    events,
    seed_from,
    step,
    view,
)
from rules_engine.abilities import GANG_KILL
from rules_engine.ballots import is_hidden
from rules_engine.circles import circles
from tests.engine.played_games import conceivable_commands, each_game, played, some_moves


def shown_by_role(state, viewer):
    """For each seat, what its role shows the viewer by design. Only equals can change places."""
    own = [circle for circle in circles(state) if viewer in circle.seats]
    spy = isinstance(viewer, int) and state.role(viewer).knows_gang and state.role(viewer).side
    shown = []
    for number, seat in enumerate(state.seats):
        role, dealt = state.role(number), state.rules.roles[seat.dealt]
        shared = [circle for circle in own if number in circle.seats]
        told = [(c.id, role.encrypts, c.room.confirmed and dealt.side) for c in shared]
        told += [dealt.votes] * dealt.votes_shown + [role.votes] * role.votes_shown
        told += [number] * (spy in (role.side, dealt.side) or bool(told and role != dealt))
        shown.append((tuple(told), role != dealt and bool(told)))
    return shown


def without_secrets(state, number, viewer):
    """A seat does not know that it is doused, nor where its actions really went."""
    seat, own = state.seats[number], [c.id for c in circles(state) if viewer in c.seats]
    teammate = isinstance(viewer, int) and state.gang(number) == state.gang(viewer)
    known = tuple(
        condition
        for condition in seat.conditions
        if (condition.kind == "awake" and number == viewer)
        or (condition.kind == "neighbor" and f"neighbors-{condition.by}" in own)
        or (condition.kind == "mason" and "chat-masons" in own)
        or (condition.kind == "recruited" and teammate)
    )
    if number == viewer:
        return replace(
            seat, conditions=known, uses=tuple(replace(u, reached=()) for u in seat.uses)
        )
    return replace(seat, conditions=known, items=(), uses=(), results=(), cause=None)


def other_world(state, viewer, rng):
    """The same game as far as the viewer can tell, with every secret from them changed."""
    seated = isinstance(viewer, int)
    gang = state.gang(viewer) if seated else None
    known = {n for n in range(len(state.seats)) if n == viewer or (gang and state.gang(n) == gang)}
    if seated and state.seats[viewer].sat_out:
        known.update(state.killers())
    police = {n for n, seat in enumerate(state.seats) if state.rules.is_detective(seat.dealt)}
    if "mouthpiece" in state.kept and viewer in {state.kept["mouthpiece"], *police}:
        known.update(police)
    hidden = [n for n in range(len(state.seats)) if n not in known]
    # The last to die learns, by having a half-voice or not, whether the sides are level.
    may_have_voice = state.house.half_voice and state.deaths[-1:] == (viewer,)
    groups = [hidden]
    if may_have_voice:
        groups = [[n for n in hidden if state.seats[n].alive == alive] for alive in (True, False)]
    shown = shown_by_role(state, viewer)
    kinds = [kind for kind in dict.fromkeys(shown) if not kind[1]]
    groups = [[n for n in group if shown[n] == kind] for group in groups for kind in kinds]
    seats = [without_secrets(state, number, viewer) for number in range(len(state.seats))]
    for group in groups:
        for number, source in zip(group, rng.sample(group, len(group)), strict=True):
            held = state.seats[source]
            seats[number] = replace(
                seats[number], role=held.role, dealt=held.role, side=held.side, powers=held.powers
            )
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
        kept={name: kept for name, kept in state.kept.items() if name != "autokill_days"}
        | {
            "autokill_days": tuple(p for p in state.kept.get("autokill_days", ()) if p[0] == viewer)
        },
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
        | events.WaitBegan
        | events.ArenaOpened
    )
    for move in played(game)[1]:
        # A last shot is fired in the open, once the night's dead are known.
        if move.before.phase.kind == "night" and not move.before.is_waiting:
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
