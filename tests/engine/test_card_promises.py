"""A card promises only what the engine does: each sentence names a case in which it comes true."""

import json
import tomllib
from functools import cache
from pathlib import Path

import pytest

from rules_engine import Narrator, Refusal, view
from rules_engine.cli.play import play, report, summary
from rules_engine.cli.script import read_script
from rules_engine.text.cards import role_card, seat_card
from tests.engine import test_items
from tests.engine.card_sentences import every_sentence, sentences_of
from tests.engine.test_cases import cases

FOLDER = Path(__file__).parent / "cases" / "cards"
PROMISES = tomllib.loads((FOLDER / "promises.toml").read_text(encoding="utf-8"))
OWN_CASES = tomllib.loads((FOLDER / "cases.toml").read_text(encoding="utf-8"))["case"]
TABLE = dict.fromkeys(["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"], "vanilla_town")
TABLE |= {"Bob": "mafia_goon", "Hal": "mafia_goon"}
CHECKS = ("name", "expect", "knows", "never_knows", "chats")


def with_defaults(case):
    options = {"kill_mandatory": False} | case.get("options", {})
    players = TABLE | case.get("players", {})
    return {"ruleset": "modern", "start": "night", **case, "players": players, "options": options}


@cache
def all_cases():
    books = {each.id: {"ruleset": each.values[0], **each.values[1]} for each in cases()}
    return books | {f"cards: {case['name']}": with_defaults(case) for case in OWN_CASES}


def played(case, folder):
    path = folder / "script.json"
    path.write_text(json.dumps({"seed": 1} | {k: v for k, v in case.items() if k not in CHECKS}))
    return play(read_script(path))


def knowledge(game, name):
    """All that this player has been told by events, and by the names on their card."""
    names = game.script.names
    seat, narrator = names.index(name), Narrator(game.state.rules, names)
    steps = (done for done in (game.opening, *game.outcomes) if not isinstance(done, Refusal))
    told = [narrator.tell(e) for done in steps for e in done if e.audience.includes(seat)]
    card = seat_card(game.state, seat)
    told += [f"{names[mate]} is a teammate." for mate, _ in card.teammates]
    told += [f"{names[n]} is {side or 'a neighbor'}." for _, n, side in card.neighbors]
    return " ".join([*filter(None, told), *(f"{item}: {words}" for item, words in card.items)])


def test_every_sentence_of_a_card_names_a_case():
    assert sorted(every_sentence() - PROMISES.keys()) == []


def test_no_case_is_named_for_a_sentence_that_no_card_has():
    assert sorted(PROMISES.keys() - every_sentence()) == []


def test_each_named_case_deals_a_card_with_its_sentence(tmp_path):
    # A script has no step for an item, so those sentences name tests.
    scripted = {line: name for line, name in PROMISES.items() if not hasattr(test_items, name)}
    held = {}
    for name in set(scripted.values()):
        state = played(all_cases()[name], tmp_path).state
        cards = [role_card(state.rules, role) for role in state.rules.roles]
        cards += [seat_card(state, seat) for seat in range(len(state.seats))]
        held[name] = set().union(*map(sentences_of, cards))
    assert [sentence for sentence, name in scripted.items() if sentence not in held[name]] == []


@pytest.mark.parametrize("case", OWN_CASES, ids=lambda case: case["name"])
def test_a_promise_is_kept(case, tmp_path):
    game = played(with_defaults(case), tmp_path)
    got, story, names = summary(game), "\n".join(report(game)), game.script.names
    expected = {"refused": [], **case.get("expect", {})}
    assert {key: got[key] for key in expected} == expected, story
    for name, words in case.get("knows", {}).items():
        assert words in knowledge(game, name)
    for name, words in case.get("never_knows", {}).items():
        assert words not in knowledge(game, name)
    for name, wanted in case.get("chats", {}).items():
        chats = view(game.state, names.index(name)).chats
        assert [[names[seat] for seat in chat.members] for chat in chats if chat.open] == wanted
