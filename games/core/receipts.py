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


def new_receipt(game: Game, key: str, filling: Filling) -> Receipt:
    """The caller holds the game's lock, and saves it once the move is made, if it has a key."""
    receipt = next(iter(Receipt.objects.filter(game=game, key=key)), None) if key else None
    if receipt is None:
        return Receipt(game=game, key=key, digest=filling.digest)
    if receipt.digest in ("", filling.digest):
        if filling.waited:  # The page tried again by itself, and its reader pressed only once.
            raise RepeatedError("That went through.")
        raise RepeatedError("That had already gone through, so it was not repeated.")
    if not filling.replaces:
        raise MendedError(
            "This form had already gone through, before you changed it. What is in it now has not"
            " been sent. Send it again only if you want that as well."
        )
    receipt.digest = filling.digest
    return receipt


def chosen_since(game: Game, choice: str, moment: datetime) -> bool:
    return Receipt.objects.filter(game=game, choice=choice, pressed_at__gt=moment).exists()


def post_made_by(game: Game, key: str) -> Post | None:
    found = Receipt.objects.filter(game=game, key=key).select_related("post__room").first()
    return found.post if found else None
