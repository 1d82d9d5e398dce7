"""Private messages between two players. Their room begins with its first message."""

from games.access import Viewer, conversation_key
from games.actions import drafts
from games.actions.path import Move, writing
from games.actions.posting import publish
from games.actions.refusals import FieldError, RefusedError
from games.actions.votes import own_seat
from games.models import Game
from games.queries.gallery import pen_pals
from games.table import Table


def send_message(move: Move, to: int, text: str) -> str:
    """Returns the room's key."""
    try:
        return _send(move, to, text, _parse_ahead(move, to, text))
    except drafts.StaleError:
        return _send(move, to, text, _parse_ahead(move, to, text))


def _send(move: Move, to: int, text: str, ahead: drafts.Ahead | None) -> str:
    with writing(move) as write:
        game, seat = write.game, own_seat(write.viewer)
        if not (game.running and write.state.house.private_messages):
            raise RefusedError("This game allows no private messages now.")
        if not write.players[seat].alive:
            raise RefusedError("Only the living can exchange messages.")
        if to not in (player.seat for player in pen_pals(write.viewer)):
            raise FieldError("to", "Choose another living player.")
        if (pair := sorted((seat, to))) not in game.conversations:
            game.conversations = sorted([*game.conversations, pair])
            game.save(update_fields=["conversations"])
        key = conversation_key(seat, to)
        write.viewer = viewer = Viewer(write, move.user)
        if why := viewer.why_cannot_post(key):
            raise RefusedError(why)
        try:
            draft = drafts.read(viewer, key, text, ahead=ahead)
        except drafts.StaleError:
            raise
        except RefusedError as refusal:
            raise FieldError("text", str(refusal)) from None
        publish(write, key, draft)
        return key


def _parse_ahead(move: Move, to: int, text: str) -> drafts.Ahead | None:
    game = Game.objects.filter(pk=move.game_id).first() if drafts.is_costly(text) else None
    if game is None or not game.running:
        return None
    viewer = Viewer(Table(game), move.user)
    if viewer.player is None or to not in (player.seat for player in pen_pals(viewer)):
        return None
    # On this unsaved copy, so that a first message is read as it will be once its room exists.
    game.conversations = [*game.conversations, sorted((viewer.player.seat, to))]
    key = conversation_key(viewer.player.seat, to)
    return drafts.parse_ahead_as(Viewer(viewer.table, move.user), key, text)
