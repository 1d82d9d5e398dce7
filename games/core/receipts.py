"""Each form is carried out once, however often it is sent."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from games.core.refusals import RefusedError, RepeatedError
from games.models import Game, Post, Receipt


class MendedError(RefusedError):
    """This form has been carried out already, with something else in it."""


@dataclass(frozen=True, slots=True)
class Filling:
    """What a form held when it was sent."""

    digest: str = ""
    # A vote or an order takes the place of the last. A notice or a report would be a second one.
    replaces: bool = False
    # The keys of earlier tries that got no answer. If they are only late, they must not undo this.
    withdraws: Sequence[str] = ()
    # How long its page had been trying to send it.
    waited: timedelta = timedelta()


def withdraw(game: Game, filling: Filling) -> None:
    """The caller holds the game's lock. It stands even if the move is then refused."""
    if filling.withdraws:
        spent = [Receipt(game=game, key=key) for key in filling.withdraws]
        Receipt.objects.bulk_create(spent, ignore_conflicts=True)


def require_new(game: Game, key: str, filling: Filling) -> None:
    """The caller holds the game's lock."""
    if not key:
        return
    receipt = Receipt.objects.filter(game=game, key=key).first()
    if receipt is None:
        Receipt.objects.create(game=game, key=key, digest=filling.digest)
    elif receipt.digest in ("", filling.digest):
        if filling.waited:  # The page tried again by itself, and its reader pressed only once.
            raise RepeatedError("That went through.")
        raise RepeatedError("That had already gone through, so it was not repeated.")
    elif filling.replaces:
        receipt.digest = filling.digest
        receipt.save(update_fields=["digest"])
    else:
        raise MendedError(
            "This form had already gone through, before you changed it. What is in it now has not"
            " been sent. Send it again only if you want that as well."
        )


def note_choice(game: Game, key: str, choice: str, pressed_at: datetime) -> None:
    if key:
        Receipt.objects.filter(game=game, key=key).update(choice=choice, pressed_at=pressed_at)


def chosen_since(game: Game, choice: str, moment: datetime) -> bool:
    return Receipt.objects.filter(game=game, choice=choice, pressed_at__gt=moment).exists()


def note_post(game: Game, key: str, post: Post) -> None:
    if key:
        Receipt.objects.filter(game=game, key=key).update(post=post)


def post_made_by(game: Game, key: str) -> Post | None:
    found = Receipt.objects.filter(game=game, key=key).select_related("post__room").first()
    return found.post if found else None
