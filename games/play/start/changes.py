"""What the log and the players are told when a host changes a game during sign-ups."""

from copy import copy

from games.core import notices
from games.core.locked_game import LockedGame
from games.models import Game
from games.play.signups.admission import tell_those_who_joined
from games.play.start.rules_post import change_in_words
from games.table import Table


class Before:
    """A game as it was, to compare with the same game once it has been changed."""

    def __init__(self, game: Game) -> None:
        self.game, self.rules = copy(game), Table(game).dealer.rules

    def log(self, locked: LockedGame) -> None:
        old, game = self.game, locked.game
        said = [f"Title: “{game.title}” (was “{old.title}”)."] * (old.title != game.title)
        if old.setup != game.setup:
            said.append(f"Setup: {game.setup['name']} (was {old.setup['name']}).")
        if old.size_text != game.size_text:
            said.append(f"Players: {game.size_text} (was {old.size_text}).")
        said.append(change_in_words(self.rules, locked.dealer.rules, secret=False))
        changes = " ".join(said).strip()
        logged = f"Changed the settings. {changes}" if changes else "Saved the same settings."
        locked.log_host_act("Change", logged, setup=game.setup, options=game.options)

    def announce(self, locked: LockedGame) -> None:
        old, game = self.game, locked.game
        if (old.setup, old.options, old.sizes) == (game.setup, game.options, game.sizes):
            return
        words = change_in_words(self.rules, locked.dealer.rules, secret=game.secret_roles)
        if old.size_text != game.size_text:
            words = f"Players: {game.size_text} (was {old.size_text}). {words}"
        if old.awaits_setup and not game.awaits_setup:
            name = (
                "Its list of roles is secret" if game.secret_roles else f"It is {game.setup_name}"
            )
            text = (
                f"The setup has arrived. {name}. {words}Please read the rules. If it is not the"
                " game for you, you can leave until it starts."
            )
            tell_those_who_joined(locked, "The setup", text)
        elif game.signups.filter(backup=False).exists():
            text = f"The host has changed the rules. {words}Please read them again."
            notices.announce(locked, "", text)
