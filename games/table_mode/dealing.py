"""The moves from a list of names to the first phase."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any
from uuid import UUID, uuid5

from django.db.models import Q

import rules_engine as engine
from games.core.refusals import RefusedError
from games.table_mode import house, line_up
from games.table_mode.bookmark import Bookmark
from games.table_mode.models import Roster, TableGame
from games.table_mode.names import MOST
from games.table_mode.one_room import is_told_more
from games.table_mode.ready import plain_role, ready_line_ups
from games.table_mode.saving import save_move
from games.table_mode.tabletop import Tabletop, require
from mafiasite.accounts.models import User
from rules_engine.rules.setup import Setup


def open_table(host: User, key: UUID, names: list[str], ruleset: str) -> TableGame:
    """Sent again, or mended and sent again, a form leads to the table that it has opened."""
    games, id_ = TableGame.objects.filter(host=host), uuid5(key, str(host.pk))
    for game in games.filter(Q(id=id_) | Q(state={})):
        if (game.names, game.ruleset) == (names, ruleset):
            return game
    if opened := games.filter(id=id_).first():
        if Tabletop(opened).place.stage != "line_up":
            return open_table(host, id_, names, ruleset)
        return save_move(id_, opened.step, partial(reseat, names=names, ruleset=ruleset)).game
    _remember(host, names, ruleset)
    counts = ready_line_ups(ruleset, len(names))[0].counts
    fresh = {"names": names, "ruleset": ruleset, "counts": counts}
    return TableGame.objects.get_or_create(id=id_, host=host, defaults=fresh)[0]


def play_again(game: TableGame) -> TableGame:
    kept = ("names", "ruleset", "counts", "options", "call_order")
    return TableGame.objects.get_or_create(
        id=uuid5(game.id, str(game.step)),
        host=game.host,
        defaults={name: getattr(game, name) for name in kept},
    )[0]


def reseat(table: Tabletop, names: list[str], ruleset: str) -> None:
    require(table.place.stage == "line_up")
    game = table.game
    if ruleset != game.ruleset:
        game.options, game.call_order = {}, []
    if (ruleset, len(names)) != (game.ruleset, len(game.names)):
        game.counts = ready_line_ups(ruleset, len(names))[0].counts
    game.names, game.ruleset, table.place = names, ruleset, Bookmark()
    _remember(game.host, names, ruleset)


def choose_ready(table: Tabletop, name: str) -> None:
    game = table.game
    found = [r for r in ready_line_ups(game.ruleset, len(game.names)) if r.name == name]
    require(found)
    adjust(table, found[0].counts, found[0].options)


def adjust(table: Tabletop, counts: dict[str, int], options: dict[str, Any]) -> None:
    """Keeps an illegal line-up too, for the host to mend."""
    require(table.place.stage == "line_up")
    table.game.counts, table.game.options = counts, options


def add_role(table: Tabletop, typed: str) -> None:
    """One more card of a role that is named with its modifiers."""
    require(table.place.stage == "line_up")
    game = table.game
    role = line_up.typed_role(game.ruleset, typed)
    if role.id not in game.counts and len(game.counts) >= MOST:
        raise RefusedError(f"A line-up can hold {MOST} different roles at most.")
    if role.id != plain_role(game.ruleset):
        game.counts = game.counts | {role.id: min(MOST, game.counts.get(role.id, 0) + 1)}


def deal(table: Tabletop) -> None:
    game, chosen = table.game, line_up.check(table.game)
    if chosen.rules:
        setup = Setup(name="Table", ruleset=game.ruleset, roles=tuple(chosen.deck))
        seed = engine.new_seed()
        dealt = engine.Dealer(setup, game.options | house.FIXED).deal(seed)
        table.take(engine.start(chosen.rules, dealt.line_up, seed, dealt.unseen))
        table.label, table.place = "The deal", Bookmark(stage="deal")


def pass_phone(table: Tabletop) -> None:
    """Not a step to undo, which would put someone else's card one tap away."""
    require(table.place.stage == "deal")
    if table.place.passed < len(table.names):
        table.place.passed += 1
    else:
        table.place = Bookmark(stage="play", dealt_on_phone=True)


def use_real_cards(table: Tabletop) -> None:
    if line_up.check(table.game).rules:
        table.label, table.place.stage = "Choosing real cards", "cards"


def note_cards(table: Tabletop, cards: Sequence[str]) -> None:
    require(table.place.stage == "cards" and len(cards) == len(table.names))
    known = line_up.offered(table.game)
    table.place.cards = [card if card in known else "" for card in cards]


def start_with_cards(table: Tabletop) -> None:
    chosen, cards = line_up.check(table.game), table.place.cards
    if chosen.rules is None or not all(cards):
        raise RefusedError(*chosen.faults or ["Choose a role for every player."])
    entered, deck = Counter(cards), Counter(chosen.deck)
    if entered - deck:
        roles = line_up.offered(table.game)
        raise RefusedError(
            *(
                f"{roles[role].title}: {entered[role]} entered, but the line-up has {deck[role]}."
                for role in deck | entered
                if entered[role] != deck[role]
            )
        )
    unseen = next(iter(deck - entered), None)
    if faults := engine.line_up_faults(chosen.rules, cards, unseen):
        raise RefusedError(*map(line_up.in_words, faults))
    table.take(engine.start(chosen.rules, cards, engine.new_seed(), unseen))
    # The phone then goes round to everyone, or it would show who has something to learn.
    has_secrets = any(is_told_more(chosen.rules, role) for role in chosen.deck)
    table.label = "Entering the cards"
    table.place = Bookmark(stage="deal" if has_secrets else "play")


def _remember(host: User, names: list[str], ruleset: str) -> None:
    Roster.objects.update_or_create(host=host, defaults={"names": names, "ruleset": ruleset})
