"""Public dice. The game tells a result in a notice of its own, which no typed text can imitate."""

from collections.abc import Sequence

from games.access import THREAD, Viewer
from games.core import notices
from games.core.locked_game import LockedGame, render_for_all
from games.core.refusals import RefusedError
from games.models import Post
from rules_engine.game.events import Drew
from rules_engine.proof import dice
from rules_engine.proof.dice import Pick, Roll
from rules_engine.saves import load_event, save_record


def has_dice(viewer: Viewer, key: str) -> bool:
    """Before the game there is no seed, and after it everyone knows the seed."""
    return key == THREAD and viewer.game.running


def read_rolls(lines: Sequence[str]) -> tuple[Roll, ...]:
    if len(lines) > dice.MAX_ROLLS:
        raise RefusedError(f"A post can have at most {dice.MAX_ROLLS} rolls and picks.")
    try:
        return tuple(map(dice.read_roll, lines))
    except dice.DiceError as error:
        raise RefusedError(str(error)) from None


def throw(locked: LockedGame, post: Post, rolls: Sequence[Roll]) -> None:
    """Before the post's vote, which may end the game and so publish the hash of every draw."""
    draws = dice.throw(locked.state.seed, post.number, rolls)
    told = "; ".join(dice.result_lines(_wordless(rolls), draws))
    words = f"{post.name} rolled in post #{post.number}: {told}."
    command = {"type": "Roll", "post": post.number, "rolls": [*map(str, rolls)], "story": words}
    if post.kind == Post.Kind.HOST:
        command["host_act"] = words
    locked.log(command, [save_record(drew) for drew in draws])
    notices.tell(locked, THREAD, dice.HEADING, _lines(post, rolls, draws))


def retold(locked: LockedGame, post: Post) -> tuple[Post, str, str] | None:
    """The notice of a post's rolls, with the source and HTML that it should have now.

    Hiding a post hides the words of its picks, and leaves the results.
    """
    entry = locked.game.log.filter(command__type="Roll", command__post=post.number).first()
    if entry is None or post.room.key != THREAD:
        return None
    rolls = read_rolls(entry.command["rolls"])
    events = map(load_event, entry.events or entry.command["void_events"])
    draws = [event for event in events if isinstance(event, Drew)]
    lines = _lines(post, _wordless(rolls) if post.hidden else rolls, draws)
    html = render_for_all("games/notices/notice.html", lines=[*map(notices.Line, lines)])
    return post.room.posts.get(number=post.number + 1), "\n".join(lines), html


def _lines(post: Post, rolls: Sequence[Roll], draws: Sequence[Drew]) -> list[str]:
    return [f"For {post.name}, in post #{post.number}.", *dice.result_lines(rolls, draws)]


def _wordless(rolls: Sequence[Roll]) -> list[Roll]:
    """Each pick with its choices numbered."""
    return [
        Pick(tuple(f"choice {n + 1}" for n in range(len(roll.choices))))
        if isinstance(roll, Pick)
        else roll
        for roll in rolls
    ]
