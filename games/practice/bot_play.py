"""When the bots play. They open each vote or night, and finish it when someone moves on.

Each bot's turn is a write of its own, so that no other game waits long for the database.
"""

import logging

from games.core import notices
from games.core.dawn import reach_deadline
from games.core.lock import Move, require_same_phase, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.core.steps import attempt, store_step
from games.models import Game
from games.practice import turns
from games.practice.models import Practice
from games.table import Table
from rules_engine import CallDraw, Expire, options
from rules_engine.bots.table import speaking_order

logger = logging.getLogger(__name__)


def move_on(move: Move) -> str:
    """The bots finish, the deadline passes, and they open what follows.

    Before a person is voted out it stops short once, and says so, for them to answer.
    """
    with writing(move) as locked:
        _require_control(locked, move)
        # The row goes with the account of whoever seated the bots, and a new host takes them over.
        taken_over = {"user": move.user, "created_at": locked.now}
        warned = Practice.objects.get_or_create(game=locked.game, defaults=taken_over)[0].warned
    move = Move(move.game_id, move.user, turn=move.turn)
    if _take_last_shots(move):
        open_turn(move)
        return ""
    open_turn(move)
    spared = [seat for seat in _people(locked) if [move.turn, seat] not in warned]
    if locked.state.phase.has_votes:
        _go_round(move, move.turn, turns.ANSWERING, spared)
    was_waiting = locked.state.is_waiting
    in_danger = _go_round(move, move.turn, turns.CLOSING, spared)
    with writing(move) as locked:
        # A last shot that this very round has brought about is not over before it has begun.
        if _is_open(locked.game, move.turn) and (was_waiting or not locked.state.is_waiting):
            if in_danger is None and spared:
                in_danger = turns.condemned_by(locked.state, Expire())
            if in_danger is not None and in_danger in spared:
                return _warn(locked, in_danger, warned)
            reach_deadline(locked)
    _take_last_shots(move)
    open_turn(move)
    return ""


def _take_last_shots(move: Move) -> bool:
    """Whether play was waiting for a bot. One shot can bring on another."""
    taken = False
    while True:
        with writing(Move(move.game_id, move.user)) as locked:
            wait, game = locked.state.wait, locked.game
            bots = [seat for seat in wait.shooters if locked.players[seat].bot] if wait else []
            if not (bots and _is_open(game, game.turn)):
                return taken
            turns.take_turn(locked, bots[0], turns.CLOSING, ())
            if locked.state.wait == wait:
                return taken
        taken = True


def _people(table: Table) -> list[int]:
    return [player.seat for player in table.players if not player.bot]


def _warn(locked: LockedGame, seat: int, warned: list[list[str | int]]) -> str:
    now = [pair for pair in warned if pair[0] == locked.game.turn]
    Practice.objects.filter(game=locked.game).update(warned=[*now, [locked.game.turn, seat]])
    name = locked.names[seat]
    return f"{name} is about to be voted out. There is time to answer before you move on."


def play_to_the_end(move: Move) -> str:
    with writing(move) as locked:
        _require_control(locked, move)
        if any(not p.bot and locked.state.seats[p.seat].alive for p in locked.players):
            raise RefusedError("The bots can finish alone only once no person is alive.")
        Practice.objects.filter(game=locked.game).update(to_the_end=True)
        locked.log({"type": "PlayToTheEnd"})
    return "The bots are playing on by themselves."


def end_practice(move: Move) -> None:
    with writing(move) as locked:
        _require_control(locked, move)
        outcome = attempt(locked, CallDraw())
        notices.announce(locked, "", f"{move.user} ends the practice game.")
        store_step(locked, CallDraw(), outcome)


def open_turn(move: Move) -> None:
    """Does nothing if the bots have opened this vote or night already."""
    game = Game.objects.defer("state").get(pk=move.game_id)
    unopened = Practice.objects.filter(game=game).exclude(opened=game.turn)
    if _is_open(game, game.turn) and unopened.update(opened=game.turn):
        _go_round(move, game.turn, turns.OPENING, _people(Table(game)))


def catch_up() -> None:
    """For what a deadline or a person's hammer has begun, and for games left to the bots."""
    running = Practice.objects.filter(game__status=Game.Status.RUNNING, game__paused_at=None)
    columns = ("game_id", "to_the_end", "opened", "game__phase_id", "game__voting")
    for game_id, to_the_end, opened, phase_id, voting in running.values_list(*columns):
        turn = Game(phase_id=phase_id, voting=voting).turn
        if opened == turn and not to_the_end:
            continue
        try:
            move = Move(game_id, running.get(pk=game_id).user, turn=turn)
            move_on(move) if to_the_end else open_turn(move)
        except (RefusedError, Practice.DoesNotExist):
            continue  # A person, or another process, got there first.
        except Exception:
            logger.exception("The bots of game %s could not play", game_id)
            Practice.objects.filter(pk=game_id).update(to_the_end=False, opened=turn)


def _go_round(move: Move, turn: str, holding_back: int, spared: list[int]) -> int | None:
    """The closing round ends at a bot that would hammer one of the `spared`, and returns them."""
    table = Table(Game.objects.get(pk=move.game_id))
    state = table.state
    for seat in speaking_order(state, turns.bots_seed(state)):
        offered = options(state, seat)
        if table.players[seat].bot and (offered.ballot or offered.offers):
            with writing(Move(move.game_id, move.user)) as locked:
                if locked.game.result_held or not _is_open(locked.game, turn):
                    return None
                victim = turns.take_turn(locked, seat, holding_back, spared)
            if victim is not None and holding_back == turns.CLOSING:
                return victim
    return None


def _is_open(game: Game, turn: str) -> bool:
    return game.running and not game.paused_at and game.turn == turn


def _require_control(locked: LockedGame, move: Move) -> None:
    if not (locked.game.practice and locked.game.started_at):
        raise RefusedError("This is not a practice game.")
    if not locked.viewer.owns:
        raise RefusedError("Only whoever started this practice game can do that.")
    require_same_phase(locked, move)
    if locked.game.paused_at:
        raise RefusedError("The game is paused. Resume it first.")
