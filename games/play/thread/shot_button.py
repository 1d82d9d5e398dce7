"""A shot by button, which makes the post that typing it would have."""

from games.access import THREAD
from games.core.lock import Move, writing
from games.core.refusals import QuestionError
from games.play.attacks import shots
from games.play.thread import new_post
from games.play.thread.posting import publish
from games.play.thread.vote_button import bare
from games.play.votes.votes import require_turn, seat_from


def shoot(move: Move, choice: str, *, confirmed: bool = False) -> str:
    with writing(move) as locked:
        require_turn(locked, move)
        shot = shots.aim(locked.viewer, seat_from(choice))
        if not confirmed:
            raise QuestionError(shots.forecast(locked, shot))
        name = locked.names[shot.target]
        source, words = f"/shoot {name}", shots.in_words(locked, shot)
        publish(locked, THREAD, new_post.Draft(source, bare(source), words, shot=shot))
        return f"You {'missed' if locked.state.seats[shot.target].alive else 'hit'} {name}."
