"""The host's pictures. `Game.art` holds each by its use, and then by its alias or role's name."""

from contextlib import suppress

from games.models import Game, Picture
from games.pictures import store
from games.pictures.drawing import Shown, ids_in
from games.pictures.limits import PictureError
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine.text.roles import flipped_role


def art_of(game: Game, use: str, subject: str = "") -> Shown | None:
    found: Shown | None = game.art.get(use, {}).get(subject)
    return found


def card_art(table: Table, seat: int) -> Shown | None:
    """That of the role which the card names, so a false card has the false role's."""
    return _of_role(table, table.state.card(seat))


def _of_role(table: Table, role: str) -> Shown | None:
    """By name, or the art would tell apart two roles that the host has made to look alike."""
    return art_of(table.game, Picture.Use.ROLE, table.state.rules.roles[role].name)


def show_with_flip(table: Table, flip: str | None) -> Shown | None:
    """For a public flip. From now on, whoever reads the thread can fetch that art."""
    if flip is None or table.house.flip != "role":
        return None
    role = flipped_role(table.state.rules, flip)
    art = _of_role(table, role) if role else None
    if art:
        Picture.objects.filter(pk=art["id"]).update(flipped=True)
    return art


def replace(game: Game, use: str, subject: str, new: Shown | None) -> None:
    """The caller holds the game's lock. Art that a flip has shown stays in its post."""
    old = art_of(game, use, subject)
    others = {name: art for name, art in game.art.get(use, {}).items() if name != subject}
    game.art = game.art | {use: others | ({subject: new} if new else {})}
    game.save(update_fields=["art"])
    if old and not (new and new["id"] == old["id"]):
        Picture.objects.filter(pk=old["id"], flipped=False).delete()


def carry_over(old: Game, new: Game, host: User) -> None:
    """A rematch gets copies of the art and the opening post's pictures, if its host has space."""
    in_opening = old.pictures.filter(pk__in=ids_in(old.description_html))
    for picture in in_opening.exclude(post__hidden=True):
        with suppress(PictureError):
            ids = str(picture.pk), str(store.copy(host, picture, new, Picture.Use.OPENING).pk)
            new.description = new.description.replace(*ids)
            new.description_html = new.description_html.replace(*ids)
    for use, given in sorted(old.art.items()):
        for subject, art in sorted(given.items()):
            with suppress(PictureError):
                copied = store.copy(host, old.pictures.get(pk=art["id"]), new, use)
                replace(new, use, subject, art | {"id": str(copied.pk)})
    new.save(update_fields=["description", "description_html"])
