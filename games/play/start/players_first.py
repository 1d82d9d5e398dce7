"""Sign-ups that open before the setup is settled: with none at all, or with a series."""

from dataclasses import dataclass

from games.core.refusals import FieldError
from games.models import Game
from rules_engine import Dealer
from rules_engine.library.shipped import ruleset
from rules_engine.rules.setup import Setup as SetupFile
from rules_engine.text.words import counted, listed

# No setup's slug has a space in it.
NO_SETUP = "no setup"


@dataclass(frozen=True, slots=True)
class PlayersFirst:
    """Stands in a plan where a setup would."""

    # What the setup picker calls it.
    key: str
    # The rules that players read meanwhile.
    setup: SetupFile
    fewest: int
    most: int
    series: tuple[SetupFile, ...] = ()


def no_setup(ruleset_id: str, fewest: int, most: int) -> PlayersFirst:
    rules = ruleset(ruleset_id)
    low, high = rules.options.min_players, rules.options.max_players
    if fewest < low or most > high:
        raise FieldError("players", f"The {rules.name} rules take {low} to {high} players.")
    return PlayersFirst(NO_SETUP, SetupFile(name="No setup yet", ruleset=rules.id), fewest, most)


def fitting_setup(game: Game, players: int) -> SetupFile:
    """Of a series, the smallest that seats them all."""
    fitting = (setup for seats, setup in game.series if seats >= players)
    return SetupFile.model_validate(next(fitting, game.setup))


def why_not_start(game: Game, players: int) -> str:
    if game.awaits_setup:
        return "The game has no setup yet. Choose or design one first."
    if not (short := game.players_short(players)):
        return ""
    if smaller := [size for size in game.sizes if size < players]:
        return (
            f"The series has no line-up for {players} players. It needs {short} more, or"
            f" {players - smaller[-1]} fewer."
        )
    return f"The game needs {counted(short, 'more player')} before it starts."


def arrival_warnings(game: Game, dealer: Dealer, *, own: bool) -> list[str]:
    """What to tell a host whose setup is not what was advertised. `own` is one that they wrote."""
    if game.fewest_seats is None:
        return []
    found = []
    if game.signups.exists():
        if not game.fewest_seats <= dealer.seats <= game.seats:
            found.append(f"It has {dealer.seats} seats, but people joined for {game.size_text}.")
        if dealer.rules.id != (agreed := ruleset(game.setup["ruleset"])).id:
            found.append(
                f"It has the {dealer.rules.name} rules, but people joined under the {agreed.name}."
            )
    if own and game.awaits_setup and dealer.rules.options.role_list != "secret":
        found.append("Its list of roles is not secret, so anyone can read it from now on.")
    return found


def sizes_in_words(sizes: list[int]) -> str:
    """As in "5 to 20" or "10, 12 or 14"."""
    if len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1:
        return f"{sizes[0]} to {sizes[-1]}"
    return listed(map(str, sizes), "or")
