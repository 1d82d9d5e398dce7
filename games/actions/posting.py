"""Posts, and the votes in them. A post and its vote are stored together or not at all."""

from dataclasses import dataclass

from games import markup
from games.access import THREAD
from games.actions import hooks, votes
from games.actions.path import Move, require_same_phase, writing
from games.actions.record import record
from games.actions.refusals import RefusedError
from games.actions.write import Write
from games.models import Post, ReadMark, Room
from mafiasite.accounts.models import User


@dataclass(frozen=True, slots=True)
class Posted:
    post: Post
    # What the poster should be told, such as a vote that did not count.
    notes: tuple[str, ...]


def post(move: Move, key: str, text: str, choice: str = "") -> Posted:
    """`choice` answers an earlier `QuestionError` about whom the post votes for."""
    source = text.replace("\0", "").replace("\r\n", "\n").strip()
    if not source:
        raise RefusedError("Write something first.")
    with writing(move) as write:
        viewer = write.viewer
        in_play = key == THREAD and write.game.running and viewer.player is not None
        if in_play:
            require_same_phase(write, move)
        if why := viewer.why_cannot_post(key):
            raise RefusedError(why)
        try:
            parsed = markup.parse(source, commands=in_play, mentionable=write.names)
        except markup.MarkupError as error:
            raise RefusedError(str(error)) from None
        ballots = [command for command in parsed.commands if command.kind != "claim"]
        if not ballots:
            return Posted(add_post(write, key, source, parsed), parsed.notes)

        # Only the last one can matter, and so only the last one can hammer.
        command, outcome = votes.read_vote(write, ballots[-1], choice)
        if outcome.events:
            stored = add_post(write, key, source, parsed, votes.in_words(write, command))
            record(write, command, outcome, stored)
            return Posted(stored, parsed.notes)
        if not parsed.has_text:
            raise RefusedError(votes.unchanged(write, command))
        notes = (*parsed.notes, votes.unchanged(write, command))
        return Posted(add_post(write, key, source, parsed), notes)


def add_post(write: Write, key: str, source: str, parsed: markup.Parsed, counted: str = "") -> Post:
    viewer = write.viewer
    stored = write.post(
        key,
        kind=Post.Kind.HOST if viewer.host and not viewer.player else Post.Kind.PLAYER,
        author=viewer.user,
        player=viewer.player,
        name=viewer.player.name if viewer.player else str(viewer.user),
        source=source,
        html=parsed.html,
        counted=counted,
    )
    if viewer.user:
        # Their own post is no news to them, unless it follows others that are.
        marks = ReadMark.objects.filter(room=stored.room, user=viewer.user)
        marks.filter(number=stored.number - 1).update(number=stored.number)
    mentions = [player.seat for player in write.players if player.name in parsed.mentions]
    hooks.said.send(None, write=write, post=stored, room=key, mentions=mentions)
    return stored


def mark_read(user: User, room: Room, number: int) -> None:
    """Outside the game's lock, since it changes nothing that anyone else can see."""
    if not ReadMark.objects.filter(room=room, user=user, number__lt=number).update(number=number):
        ReadMark.objects.get_or_create(room=room, user=user, defaults={"number": number})
