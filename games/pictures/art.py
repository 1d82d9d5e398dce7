"""The host's pictures. `Game.art` holds each by its use, and then by its alias or role's id."""

from games.models import Game, Picture
from games.pictures.drawing import Shown
from games.table import Table
from rules_engine.text.roles import flipped_role


def art_of(game: Game, use: str, subject: str = "") -> Shown | None:
    found: Shown | None = game.art.get(use, {}).get(subject)
    return found


def card_art(table: Table, seat: int) -> Shown | None:
    """That of the role which the card names, so a false card has the false role's."""
    return art_of(table.game, Picture.Use.ROLE, table.state.card(seat))


def show_with_flip(table: Table, flip: str | None) -> Shown | None:
    """For a public flip. From now on, whoever reads the thread can fetch that art."""
    if flip is None or table.house.flip != "role":
        return None
    role = flipped_role(table.state.rules, flip)
    art = art_of(table.game, Picture.Use.ROLE, role) if role else None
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
