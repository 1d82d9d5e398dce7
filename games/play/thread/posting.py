"""Posts, and the votes in them. A post and its vote are stored together or not at all."""

from dataclasses import dataclass

from games.access import THREAD, Viewer
from games.core import hooks, notices
from games.core.lock import Move, require_latest, require_same_phase, writing
from games.core.locked_game import LockedGame
from games.core.refusals import RefusedError
from games.core.steps import attempt, nominate, store_step
from games.models import Claim, Game, Post
from games.play.activity import counting
from games.play.attacks import shots
from games.play.thread import new_post, read_marks, rolls
from games.play.votes import nicknames
from rules_engine import Spoke


@dataclass(frozen=True, slots=True)
class Posted:
    post: Post
    # What the poster should be told, such as a vote that did not count.
    notes: tuple[str, ...]
    # As the post left it.
    game: Game | None = None


def post(move: Move, key: str, text: str, choice: str = "") -> Posted:
    """`choice` answers an earlier `QuestionError` about whom the post votes for."""
    try:
        return _post(move, key, text, choice)
    except new_post.StaleError:
        return _post(move, key, text, choice)


def _post(move: Move, key: str, text: str, choice: str) -> Posted:
    ahead = new_post.parse_ahead(move.game_id, move.user, key, text, choice)
    with writing(move) as locked:
        viewer = locked.viewer
        if new_post.in_play(viewer, key):
            require_same_phase(locked, move)
        if why := viewer.why_cannot_post(key):
            raise RefusedError(why)
        draft = new_post.read(viewer, key, text, choice, ahead)
        if draft.vote:
            require_latest(locked, move)
        stored = publish(locked, key, draft)
        locked.receipt.post = stored
        return Posted(stored, draft.notes, locked.game)


def publish(locked: LockedGame, key: str, draft: new_post.Draft) -> Post:
    stored = _add_post(locked, key, draft)
    if draft.rolls:
        rolls.throw(locked, stored, draft.rolls)
    # A dead player's vote by button is no post of theirs, and must not spend a last one.
    player = stored.player
    if player and new_post.in_play(locked.viewer, key) and (player.alive or draft.parsed.has_text):
        spoke = Spoke(player.seat)
        if (outcome := attempt(locked, spoke)).events:
            store_step(locked, spoke, outcome)
    if draft.claim and stored.player:
        Claim.objects.create(player=stored.player, role=draft.claim, post_number=stored.number)
        locked.changed()
    for seat in draft.nominees:
        nominate(locked, seat, stored)
    if draft.answer and player:
        nicknames.remember(player, *draft.answer)
    if draft.vote:
        store_step(locked, draft.vote, attempt(locked, draft.vote), stored)
    if draft.shot:
        shots.fire(locked, draft.shot)
    if key == THREAD and locked.game.running:
        notices.post_tally_if_due(locked, stored)
    return stored


def _add_post(locked: LockedGame, key: str, draft: new_post.Draft) -> Post:
    viewer, parsed = locked.viewer, draft.parsed
    if new_post.in_play(viewer, key) and not draft.vote_only:
        _show_new_face(viewer)
    stored = locked.post(
        key,
        kind=Post.Kind.HOST if viewer.host and not viewer.player else Post.Kind.PLAYER,
        author=viewer.user,
        player=viewer.player,
        seat=viewer.player.seat if viewer.player else None,
        name=viewer.pen_name(key),
        source=draft.source,
        html=parsed.html,
        counted=draft.counted,
        vote_only=draft.vote_only,
    )
    if key == THREAD:
        counting.count_post(locked, stored)
    if viewer.user:
        read_marks.pass_own_post(viewer.user, stored)
    mentions = [user_id for name in parsed.mentions for user_id in locked.users_called(name)]
    hooks.said.send(None, locked=locked, post=stored, room=key, mentions=mentions)
    return stored


def _show_new_face(viewer: Viewer) -> None:
    """Only with words, or whoever is dead, silenced or asleep could speak through their face."""
    player, user, started_at = viewer.player, viewer.user, viewer.game.started_at
    if not (player and user and user.face_at and started_at):
        return
    if user.face_at > (player.face_at or started_at) and not viewer.view.emoji_only:
        player.face_at = user.face_at
        player.save(update_fields=["face_at"])
