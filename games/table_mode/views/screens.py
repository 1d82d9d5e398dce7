"""The game's own address always shows what the host has to do next."""

from collections import Counter
from itertools import groupby
from typing import Any

import rules_engine as engine
from games.table_mode import day, house, last_shot, line_up, signs, wakings
from games.table_mode.board import board
from games.table_mode.one_room import fits_a_table
from games.table_mode.ready import plain_role, ready_line_ups
from games.table_mode.tabletop import Tabletop
from games.table_mode.views.base import slug, target_tiles
from rules_engine.abilities import ABILITIES
from rules_engine.text.cards import result_text, seat_card

Screen = tuple[str, dict[str, Any]]


def screen(table: Tabletop) -> Screen:
    """A template's name and its context."""
    place = table.place
    if place.stage != "play":
        return {"line_up": _line_up, "cards": _cards, "deal": _deal}[place.stage](table)
    if place.report:
        return "report", {"report": place.report}
    if place.sign:
        return "sign", {"sign": place.sign}
    if ending := table.state.ending:
        return "end", {"verdict": table.narrator.verdict(ending), "board": board(table)}
    if (shooter := last_shot.shooter(table)) is not None:
        return "last_shot", {
            "name": table.names[shooter],
            "known": last_shot.is_known(table, shooter),
            "targets": target_tiles(table, table.state.living),
        }
    if wakings.is_dusk(table):
        return _dusk(table)
    if wakings.is_dark(table):
        return _call(table)
    return _tiebreak(table) if table.state.tied else _day(table)


def card(table: Tabletop) -> Screen:
    held = seat_card(table.state, table.place.passed, by_post=False)
    return "card", {
        "powers": held.powers,
        "name": table.names[table.place.passed],
        "card": held,
        "teammates": [(table.names[seat], role) for seat, role in held.teammates],
        "lovers": table.narrator.everyone(held.lovers),
        "masons": [(table.names[seat], side) for _, seat, side in held.neighbors if side],
        "results": [result_text(result, table.names) for result in held.results],
    }


def _line_up(table: Tabletop) -> Screen:
    game, chosen = table.game, line_up.check(table.game)
    roles, plain = line_up.offered(game), plain_role(game.ruleset)
    rows = [(role, game.counts.get(role.id, 0)) for role in roles.values() if role.id != plain]
    library = line_up.library(game.ruleset)
    unused = [row for row in rows if not (row[0].source or row[1])]
    values = house.values(game.ruleset, game.options)
    spare = (row for row in rows if row[0].source and not row[1])
    return "line_up", {
        "ruleset": engine.rulesets()[game.ruleset].name,
        "ready": [
            (ready.name, (ready.counts, ready.options) == (game.counts, game.options))
            for ready in ready_line_ups(game.ruleset, len(game.names))
        ],
        "used": [row for row in rows if row[1]],
        "unused": [row for row in unused if row[0].id not in library],
        "library": [row for row in unused if row[0].id in library],
        "unfit": [role for role in library.values() if role.refusal],
        "modifiers": [m for m in engine.catalogue().modifiers if fits_a_table(m)],
        "borrowed": [(key, list(group)) for key, group in groupby(spare, lambda r: r[0].source)],
        "plain": roles[plain],
        "rest": chosen.deck.count(plain),
        "line_up": chosen,
        "house": [
            (group, [(rule, values[rule.name]) for rule in rules])
            for group, rules in groupby(house.offered(), lambda rule: rule.group)
        ],
    }


def _cards(table: Tabletop) -> Screen:
    game = table.game
    roles, deck = line_up.offered(game), Counter(line_up.check(game).deck)
    usual = plain_role(game.ruleset) if plain_role(game.ruleset) in deck else ""
    cards = table.place.cards or [usual] * len(table.names)
    return "cards", {
        "deck": [(role, deck[role.id]) for role in roles.values() if role.id in deck],
        "seats": list(zip(table.names, cards, strict=True)),
    }


def _deal(table: Tabletop) -> Screen:
    waiting = table.names[table.place.passed :]
    return "deal", {"name": waiting[0] if waiting else ""}


def _dusk(table: Tabletop) -> Screen:
    calls = wakings.calls(table)
    titles = Counter(call.title for call in calls)
    return "dusk", {
        "phase": table.state.phase,
        "calls": [
            (call, ABILITIES[call.ability].label if titles[call.title] > 1 and call.ability else "")
            for call in calls
        ],
    }


def _call(table: Tabletop) -> Screen:
    waking, names = wakings.current(table), table.names
    if waking is None:
        return "night_over", {"closing": wakings.closing(table)}
    keys = [each.key for each in wakings.wakings(table)]
    answers = waking.seats if waking.kind == "answer" else ()
    return "call", {
        "waking": waking,
        "number": keys.index(waking.key) + 1,
        "total": len(keys),
        "awake": table.narrator.everyone(waking.seats),
        "offer": waking.offers[0][1] if waking.offers else None,
        "senders": [(seat, names[seat]) for seat, _ in waking.offers],
        "needs_sender": wakings.needs_sender(table, waking),
        "targets": target_tiles(table, waking.targets),
        "closing": wakings.closing(table),
        "signs": [signs.finding(table, seat, waking.call.ability) for seat in answers],
    }


def _tiebreak(table: Tabletop) -> Screen:
    return "tiebreak", {
        "asked": table.narrator.everyone(list(day.ballots(table))),
        "targets": [
            (slug(seat), table.narrator.candidate(seat), True) for seat in table.state.tied
        ],
    }


def _day(table: Tabletop) -> Screen:
    return "day", {
        "closing": "" if table.place.hands else wakings.closing(table),
        "tally": engine.view(table.state, engine.Onlooker.HOST).tally,
        "board": board(table),
        "abilities": [(id_, ABILITIES[id_].label) for id_ in day.abilities(table)],
    }
