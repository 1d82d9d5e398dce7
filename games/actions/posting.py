"""Posts, and the votes in them. A post and its vote are stored together or not at all."""

from dataclasses import dataclass

from games.access import THREAD
from games.actions import counting, drafts, hooks, nicknames, notices, read_marks, receipts
from games.actions.path import Move, require_same_phase, writing
from games.actions.record import attempt, nominate, record
from games.actions.refusals import RefusedError
from games.actions.write import Write
from games.models import Claim, Game, Post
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
    except drafts.StaleError:
        return _post(move, key, text, choice)


def _post(move: Move, key: str, text: str, choice: str) -> Posted:
    ahead = drafts.parse_ahead(move.game_id, move.user, key, text, choice)
    with writing(move) as write:
        viewer = write.viewer
        if drafts.in_play(viewer, key):
            require_same_phase(write, move)
        if why := viewer.why_cannot_post(key):
            raise RefusedError(why)
        draft = drafts.read(viewer, key, text, choice, ahead)
        stored = publish(write, key, draft)
        receipts.note_post(write.game, move.key, stored)
        return Posted(stored, draft.notes, write.game)


def publish(write: Write, key: str, draft: drafts.Draft) -> Post:
    stored = _add_post(write, key, draft)
    # A dead player's vote by button is no post of theirs, and must not spend a last one.
    player = stored.player
    if player and drafts.in_play(write.viewer, key) and (player.alive or draft.parsed.has_text):
        spoke = Spoke(player.seat)
        if (outcome := attempt(write, spoke)).events:
            record(write, spoke, outcome)
    if draft.claim and stored.player:
        Claim.objects.create(player=stored.player, role=draft.claim, post_number=stored.number)
        write.changed()
    for seat in draft.nominees:
        nominate(write, seat, stored)
    if draft.answer and player:
        nicknames.remember(player, *draft.answer)
    if draft.vote:
        record(write, draft.vote, attempt(write, draft.vote), stored)
    if key == THREAD and write.game.running:
        notices.post_tally_if_due(write, stored)
    return stored


def _add_post(write: Write, key: str, draft: drafts.Draft) -> Post:
    viewer, parsed = write.viewer, draft.parsed
    stored = write.post(
        key,
        kind=Post.Kind.HOST if viewer.host and not viewer.player else Post.Kind.PLAYER,
        author=viewer.user,
        player=viewer.player,
        seat=viewer.player.seat if viewer.player else None,
        name=viewer.player.name if viewer.player else str(viewer.user),
        source=draft.source,
        html=parsed.html,
        counted=draft.counted,
        vote_only=draft.vote_only,
    )
    if key == THREAD:
        counting.count_post(write, stored)
    if viewer.user:
        read_marks.pass_own_post(viewer.user, stored)
    mentions = [write.people[name] for name in parsed.mentions]
    hooks.said.send(None, write=write, post=stored, room=key, mentions=mentions)
    return stored
