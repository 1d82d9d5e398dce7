"""A host sets a game's banner, its aliases' pictures and its roles' art."""

from games.access import Viewer
from games.access.pictures import sets_art, sets_role_art
from games.core.lock import Move, writing
from games.core.refusals import RefusedError
from games.models import Picture
from games.pictures import art, drawing, store
from games.play.signups.aliases import aliases_for

Use = Picture.Use


def subjects(viewer: Viewer) -> dict[tuple[str, str], str]:
    """What this viewer may give a picture to: the title of each, by its use and subject."""
    table, game = viewer.table, viewer.game
    if not sets_art(viewer):
        return {}
    found: dict[tuple[str, str], str] = {(Use.BANNER, ""): "Banner"}
    if game.anonymous:
        aliases = aliases_for(table) if game.in_signup else table.names
        found |= {(Use.ALIAS, alias): alias for alias in aliases}
    if sets_role_art(viewer):
        books = [each.rules for each in table.dealers] if game.in_signup else [viewer.secrets.rules]
        names = [role.name for book in books for role in book.roles.values()]
        found |= {(Use.ROLE, name): name for name in names}
    return found


def set_art(move: Move, use: str, subject: str, fresh: store.Fresh | None, alt: str) -> None:
    """With no new picture, only the description changes."""
    with writing(move) as locked:
        _require_place(locked.viewer, use, subject)
        old = art.art_of(locked.game, use, subject)
        if fresh:
            picture = store.keep(move.user, fresh, locked.game)
        elif old:
            picture = Picture.objects.get(pk=old["id"])
        else:
            raise RefusedError("Choose a picture first.")
        art.replace(locked.game, use, subject, drawing.shown(picture, alt))
        locked.log_host_act("ChangeArt", "Changed a picture.")


def remove_art(move: Move, use: str, subject: str) -> None:
    with writing(move) as locked:
        _require_place(locked.viewer, use, subject)
        art.replace(locked.game, use, subject, None)
        locked.log_host_act("ChangeArt", "Removed a picture.")


def _require_place(viewer: Viewer, use: str, subject: str) -> None:
    if (use, subject) not in subjects(viewer):
        raise RefusedError("You cannot change that picture any more.")
