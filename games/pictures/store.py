"""Keeping pictures, within each user's total."""

import hashlib
from base64 import b64encode
from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet, Sum
from django.utils import timezone

from games.models import Game, Picture, PictureFile
from games.pictures.encoding import Encoded, Shape, encode_apart
from games.pictures.limits import MB, MOST_BYTES, TOO_MANY_BYTES, PictureError
from mafiasite.accounts.models import User

Use = Picture.Use
UNPOSTED_FOR = timedelta(days=14)
_SHAPES: dict[str, Shape] = {Use.AVATAR: "square", Use.ALIAS: "square", Use.BANNER: "wide"}


@dataclass(frozen=True, slots=True)
class Fresh:
    """Encoded, and not yet stored."""

    use: str
    digest: str
    encoded: Encoded


def prepare(user: User, use: str, data: bytes) -> Fresh:
    """It may take seconds, so call it outside any lock or transaction."""
    if not data:
        raise PictureError("That file is empty.")
    if len(data) > MOST_BYTES:
        raise PictureError(TOO_MANY_BYTES)
    unposted(user).filter(created_at__lt=timezone.now() - UNPOSTED_FOR).delete()
    _require_space(user, 1)
    return Fresh(use, _digest(data), encode_apart(data, _SHAPES.get(use, "whole")))


@transaction.atomic
def keep(user: User, fresh: Fresh, game: Game | None = None, room: str = "") -> Picture:
    made = fresh.encoded
    size = len(made.small) + len(made.full)
    _require_space(user, size)
    picture = Picture.objects.create(
        use=fresh.use,
        owner=user,
        game=game,
        room=room,
        width=made.width,
        height=made.height,
        animated=made.animated,
        size=size,
        digest=fresh.digest,
        created_at=timezone.now(),
    )
    PictureFile.objects.create(picture=picture, small=made.small, full=made.full)
    return picture


def keep_for_room(user: User, game: Game, room: str, data: bytes) -> Picture:
    """The same file sent again is the same picture, until that is posted."""
    again = unposted(user).filter(game=game, room=room, digest=_digest(data))
    if again.update(created_at=timezone.now()) and (earlier := again.first()):
        return earlier
    fresh = prepare(user, Use.POST, data)
    return again.first() or keep(user, fresh, game, room)


def copy(user: User, picture: Picture, game: Game, use: str) -> Picture:
    """For another game, which may outlive this one or have other readers."""
    file = picture.file
    made = Encoded(
        small=bytes(file.small),
        full=bytes(file.full),
        width=picture.width,
        height=picture.height,
        animated=picture.animated,
    )
    return keep(user, Fresh(use, picture.digest, made), game)


def read(picture_id: UUID | str, *, small: bool = False) -> bytes:
    """Empty if it has just been deleted."""
    row = PictureFile.objects.filter(picture__id=picture_id)
    data = None if small else row.values_list("full", flat=True).first()
    return bytes(data or row.values_list("small", flat=True).first() or b"")


def read_base64(picture_id: UUID | str, *, small: bool = False) -> str:
    return b64encode(read(picture_id, small=small)).decode()


def unposted(user: User) -> QuerySet[Picture]:
    return user.pictures.filter(use=Use.POST, post=None)


def of_finished_games(user: User) -> QuerySet[Picture]:
    return user.pictures.filter(use=Use.POST, game__status=Game.Status.FINISHED)


def used_by(user: User) -> int:
    return user.pictures.aggregate(bytes=Sum("size"))["bytes"] or 0


def forget_owner(user: User) -> None:
    """The account is going. A game keeps its art, and until it ends what was posted in it."""
    user.pictures.filter(Q(use=Use.AVATAR) | Q(use=Use.POST, post=None)).delete()
    of_finished_games(user).delete()


def forget_departed(game: Game) -> None:
    """For a game that has just ended."""
    game.pictures.filter(use=Use.POST, owner=None).delete()


def _require_space(user: User, size: int) -> None:
    if not settings.PICTURES_MB:
        raise PictureError("This site takes no pictures.")
    if used_by(user) + size > settings.PICTURES_MB * MB:
        raise PictureError(
            f"That would take your pictures over the {settings.PICTURES_MB} MB that each person "
            "has. You can clear out old ones under Edit my profile."
        )


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
