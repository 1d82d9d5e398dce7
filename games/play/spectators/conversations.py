"""Private messages between two players. Their room begins with its first message."""

from games.access import Viewer, conversation_key
from games.core.lock import Move, writing
from games.core.refusals import FieldError, RefusedError, own_seat
from games.models import Game
from games.play.spectators.gallery import pen_pals
from games.play.thread import new_post
from games.play.thread.posting import publish
from games.table import Table


def send_message(move: Move, to: int, text: str) -> str:
    """Returns the room's key."""
    try:
        return _send(move, to, text, _parse_ahead(move, to, text))
    except new_post.StaleError:
        return _send(move, to, text, _parse_ahead(move, to, text))


def _send(move: Move, to: int, text: str, ahead: new_post.Ahead | None) -> str:
    with writing(move) as locked:
        game, seat = locked.game, own_seat(locked.viewer)
        if not (game.running and locked.state.house.private_messages):
            raise RefusedError("This game allows no private messages now.")
        if not locked.players[seat].alive:
            raise RefusedError("Only the living can exchange messages.")
        if to not in (player.seat for player in pen_pals(locked.viewer)):
            raise FieldError("to", "Choose another living player.")
        if (pair := sorted((seat, to))) not in game.conversations:
            game.conversations = sorted([*game.conversations, pair])
            game.save(update_fields=["conversations"])
        key = conversation_key(seat, to)
        locked.viewer = viewer = Viewer(locked, move.user)
        if why := viewer.why_cannot_post(key):
            raise RefusedError(why)
        try:
            draft = new_post.read(viewer, key, text, ahead=ahead)
        except new_post.StaleError:
            raise
        except RefusedError as refusal:
            raise FieldError("text", str(refusal)) from None
        publish(locked, key, draft)
        return key


def _parse_ahead(move: Move, to: int, text: str) -> new_post.Ahead | None:
    game = Game.objects.filter(pk=move.game_id).first() if new_post.is_costly(text) else None
    if game is None or not game.running:
        return None
    viewer = Viewer(Table(game), move.user)
    if viewer.player is None or to not in (player.seat for player in pen_pals(viewer)):
        return None
    # On this unsaved copy, so that a first message is read as it will be once its room exists.
    game.conversations = [*game.conversations, sorted((viewer.player.seat, to))]
    key = conversation_key(viewer.player.seat, to)
    return new_post.parse_ahead_as(Viewer(viewer.table, move.user), key, text)
