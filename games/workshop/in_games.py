"""A game's own copy of its setup: as it stands, and edited during sign-ups."""

from django.db import transaction

from games.core.lock import Move
from games.core.refusals import QuestionError, RefusedError
from games.models import Game
from games.play.start import hosting
from games.play.start.players_first import arrival_warnings, fitting_setup
from games.workshop import saving
from games.workshop.models import SavedSetup
from mafiasite.accounts.models import User
from rules_engine.library.files import with_id_keys
from rules_engine.rules.setup import Setup


def setup_of(game: Game) -> Setup:
    """With the house rules that its host changed."""
    setup = fitting_setup(game, game.signups.filter(backup=False).count() if game.series else 0)
    if game.awaits_setup:
        setup = setup.model_copy(update={"name": game.title})
    return setup.model_copy(update={"options": with_id_keys(setup.options) | game.options})


def open_draft(user: User, game: Game) -> SavedSetup:
    """The draft that the host last had, unless the game has changed since."""
    latest = user.setups.filter(game=game, game_mark=_mark(game)).first()
    return latest or draft_for(user, game, setup_of(game))


def draft_for(user: User, game: Game, setup: Setup, receipt: str = "") -> SavedSetup:
    """Any earlier draft stays among the host's setups, but is no longer the game's."""
    draft = saving.create(user, setup, receipt, game=game, game_mark=_mark(game))
    user.setups.filter(game=game).exclude(pk=draft.pk).update(game=None)
    return draft


def paste_into(user: User, game: Game, setup: Setup, receipt: str) -> None:
    """The host has been shown the `arrival_warnings` already."""
    # If the game refuses it, no draft is left behind for each try.
    with transaction.atomic():
        use_in_game(draft_for(user, game, setup, receipt), game, confirmed=True)


def game_for(saved: SavedSetup) -> Game | None:
    game = saved.game
    return game if game and game.in_signup and game.owner_id == saved.owner_id else None


def is_in_use(saved: SavedSetup, game: Game) -> bool:
    return saved.setup == setup_of(game)


def use_in_game(saved: SavedSetup, game: Game, *, confirmed: bool) -> None:
    if saved.seats is None:
        raise RefusedError("Mend its faults first.")
    setup = saved.setup

    def options(now: Game) -> dict[str, object]:
        warned = arrival_warnings(now, hosting.dealer_for(setup, {}), own=True)
        if _mark(now) != saved.game_mark and not confirmed:
            changed = (
                f"The rules or roles of {now.title} have changed since you began this draft."
                " Replace those changes with it?"
            )
            raise QuestionError(" ".join([changed, *warned]))
        if warned and not confirmed:
            raise QuestionError(f"Use {setup.name} in {now.title}? {' '.join(warned)}")
        # The panel's own forms show these.
        return {name: setup.options[name] for name in now.options if name in setup.options}

    hosting.change_setup(Move(game.pk, saved.owner), setup, options)
    game.refresh_from_db()
    SavedSetup.objects.filter(pk=saved.pk).update(game_mark=_mark(game))


def _mark(game: Game) -> str:
    return saving.mark([game.setup, game.options])
