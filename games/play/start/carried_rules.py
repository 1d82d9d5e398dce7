"""Which of a game's house rules go with it to another setup."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from games.core.refusals import RefusedError
from games.models import Game, Setup
from games.play.start.hosting import dealer_for, setup_in
from games.play.start.players_first import PlayersFirst, arrival_warnings
from games.play.start.rules_post import differences
from games.table import Table
from rules_engine import Dealer, rule_fields
from rules_engine.library.files import with_id_keys

# Given house rules, it refuses them or gives the new setup's dealer.
Check = Callable[[dict[str, Any]], Dealer]

# Without these, people would be shown roles. So they stay even if the old setup brought them.
_SECRECY = {"role_list": "secret", "leaderless": True}


@dataclass(frozen=True, slots=True)
class Carried:
    options: dict[str, Any]
    # What to ask the host first. Empty if nothing is lost.
    question: str


def carry_rules(
    game: Game, chosen: Setup | PlayersFirst, given: dict[str, Any], *, apart_from: Collection[str]
) -> Carried:
    """`given` are rules that the host has just set, in place of those named in `apart_from`."""
    old = Table(game).dealer
    setup = chosen.setup if isinstance(chosen, PlayersFirst) else setup_in(chosen)

    def dealer(options: dict[str, Any]) -> Dealer:
        series = chosen.series if isinstance(chosen, PlayersFirst) else None
        for member in series or ():
            dealer_for(member, options)
        return dealer_for(setup, options, empty=series == ())

    was, own = old.rules.options.model_dump(mode="json"), with_id_keys(setup.options)
    wanted = {name: value for name, value in _SECRECY.items() if was[name] == value}
    wanted |= {
        name: value
        for name, value in game.options.items()
        if name not in apart_from and own.get(name, value) == value
    }
    options = _playable(dealer, given, wanted)

    set_before = {*game.options, *with_id_keys(old.setup.options), *wanted} - {*apart_from}
    titles = {rule_fields()[name].title for name in set_before}
    changed = differences(dealer(options).rules, old.rules, secret=False)
    lost = [
        f"“{r.title}” becomes {r.setting} (now {r.usual})." for r in changed if r.title in titles
    ]
    if not game.setup_slug:
        lost.insert(0, "Your own line-up is replaced.")
    if isinstance(chosen, Setup):
        lost += arrival_warnings(game, dealer(options), own=not chosen.slug)
    question = f"Change the setup to {setup.name}? {' '.join(lost)} Your other house rules stay."
    return Carried(options, question if lost else "")


def _playable(dealer: Check, given: dict[str, Any], wanted: dict[str, Any]) -> dict[str, Any]:
    if _can_play(dealer, wanted | given):
        return wanted | given
    kept = dict(given)
    # Twice, since a rule may need one that comes after it.
    for name in [*wanted, *wanted]:
        if name not in kept and _can_play(dealer, kept | {name: wanted[name]}):
            kept[name] = wanted[name]
    return kept


def _can_play(dealer: Check, options: dict[str, Any]) -> bool:
    try:
        dealer(options)
    except RefusedError:
        return False
    return True
