"""A shot in the thread. It cannot be taken back, so its target is never guessed."""

from collections.abc import Sequence

from games.access import Viewer
from games.core import refusals
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.core.steps import attempt, store_step
from games.play.attacks.windows import CLOSES, WINDOW_TIMER
from games.table import Table
from rules_engine import Refusal, Shoot
from rules_engine.moments import variant_for
from rules_engine.names import resolve_vote, same_name
from rules_engine.text.words import listed


def read_shot(viewer: Viewer, typed: Sequence[str], *, votes_too: bool) -> Shoot | None:
    if not typed:
        return None
    if len(typed) > 1:
        raise RefusedError("A post can fire only one shot. Put each in a post of its own.")
    if votes_too:
        # A hit can change what a vote does, and a vote can end the day.
        raise RefusedError("A post can shoot or vote, but not both. Send them one at a time.")
    return aim(viewer, _seat_named(viewer.table, typed[0]))


def aim(viewer: Viewer, target: int) -> Shoot:
    """Checks the shot without trying it, so that nothing said beforehand can rest on its draw."""
    shot, state = Shoot(refusals.own_seat(viewer), target), viewer.table.state
    variant = variant_for(state.house, shot)
    if refusal := variant.refuse(state, shot) if variant else Refusal.NOT_IN_THIS_GAME:
        raise RefusedError(refusal.message)
    return shot


def _seat_named(table: Table, typed: str) -> int:
    names = table.names
    # Each way of comparing is looser than the last, and the dead count too.
    for is_it in (str.__eq__, same_name):
        found = [seat for seat, name in enumerate(names) if is_it(name, typed)]
        if len(found) == 1 and (typed in names or "?" not in typed):
            return found[0]
    living = [player.name for player in table.players if player.alive]
    others = {name: p.name for name, p in (table.other_names | table.renamed).items()}
    match = resolve_vote(typed, living, others)
    likely = [match.name] if match.name else match.candidates
    hint = f" Do you mean {listed(likely, 'or')}?" if 0 < len(likely) <= 5 else ""
    raise RefusedError(
        f"To shoot, write a player's whole name after /shoot, and nothing else on that line.{hint}"
    )


def in_words(table: Table, shot: Shoot) -> str:
    return f"Shot: {table.names[shot.target]}"


def forecast(table: Table, shot: Shoot) -> str:
    return f"This shoots at {table.names[shot.target]}, in public. A shot cannot be taken back."


def fire(locked: LockedGame, shot: Shoot) -> None:
    """After the post that fires it."""
    # The timer may be waiting for an earlier move to be stored.
    late = locked.game.timers.filter(kind=WINDOW_TIMER, subject=CLOSES)
    if late.filter(due_at__lte=locked.arrived_at).exists():
        raise RefusedError(Refusal.WINDOW_CLOSED.message)
    store_step(locked, shot, attempt(locked, shot))
