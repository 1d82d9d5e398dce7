"""Every sentence that a role card can hold, gathered by drawing cards."""

import re
from contextlib import suppress
from functools import cache

from rules_engine import Ruling, UnplayableError, catalogue, make_rules, rule_fields, rulesets
from rules_engine.library.shipped import library
from rules_engine.rules.additions import Additions
from rules_engine.rules.wins import WINS
from rules_engine.text.cards import LOVERS_GOAL, role_card, seat_card
from tests.engine.steps import after, game

_SIDES = {side.name for book in (*rulesets().values(), library()) for side in book.sides.values()}
# One promise has several wordings, for rounds, for days and for numbers. These make them one.
_ALIKE = (
    (r"^(At night|By day|In each round|Each night) you (may|must)", "You may"),
    (r"^(In each round|Each night) your", "Your"),
    (r" at night| by day", ""),
    (r"as the round ends", "at dawn"),
    (r"in that round", "until morning"),
    (
        r"\b(in|on) (an?|one|the|any|odd|even|\d+|Night|Round|Day)\b(?=.*(?i:night|round|day))",
        r"on \2",
    ),
    (r"\b(?i:night|round|day)(s?)\b", r"phase\1"),
    (r"\b(the first )?\d+ (attack|kill|phase|vote|member|use|hour)s?\b", r"N \2s"),
    (r"\bthe first (attack|kill|phase)\b(?! on you does)", r"N \1s"),
    (r"\b(once|twice|\d+ times) in the game\.$(?<!player twice in the game\.)", "N times."),
    (r"\b\d+\b", "N"),
    (rf"\bthe ({'|'.join(sorted({*_SIDES, 'Rebels'}, key=len, reverse=True))})\b", "the SIDE"),
    (r"(enabler of|given that of the|what that of the) .*?(\.| instead\.| would\.)$", r"\1 ROLE\2"),
    (r"lack one power \(.*\)", "lack one power"),
    (r"switch on: .*", "switch on: PASSIVE."),
    (r"\bin the \w+ chat\.$", "in the CHAT."),
)
_CORES = ("doctor", "vigilante", "miller", "mason", "bulletproof", "ninja goon", "day_vigilante")


@cache
def _plain(sentence):
    for pattern, same in _ALIKE:
        sentence = re.sub(pattern, same, sentence)
    return sentence


def sentences_of(card):
    lines = (*card.powers, card.goal, *(words for _, words in card.items))
    return {_plain(each) for line in lines for each in re.split(r"(?<=\.) (?=[A-Z])", line)}


def _cards(ruleset, roles, options=None, own=None):
    with suppress(UnplayableError):
        rules = make_rules(ruleset, roles, options, own)
        return [role_card(rules, role_id) for role_id in rules.roles]
    return []


def _settings():
    for name, field in rule_fields().items():
        values = {"switch": (True, False), "choice": field.choices}.get(field.kind, ())
        yield from ({name: value} for value in values)
    yield {"lesser_roles_from_night": 2}


def _modified():
    modifiers = [m.spell(2 if m.parameter else None) for m in catalogue().modifiers]
    modifiers += ["Bulletproof", "Ninja", "Strongman", "0-Vote"]
    yield from (f"{modifier} {core}" for modifier in modifiers for core in _CORES)
    yield from ("Cop Enabler", "Odd-Night Enabler", "Day 1-Shot Cop")


def _own_roles():
    for ability in catalogue().abilities:
        for typed in (ability.id, f"day {ability.id}"):
            side = "mafia" if ability.id == "recruit" else "town"
            yield Additions(custom_roles={"mine": {"abilities": [typed], "side": side}})
    for side in (*({"win": win} for win in WINS), {"concedes_at": 1}):
        yield Additions(sides={"rebels": side}, custom_roles={"mine": {"side": "rebels"}})
    yield Additions(custom_roles={"mine": {"flips_as": "cop", "fact": "Two are mafia."}})
    items = {"vial": {"power": "2-shot heal"}, "ring": {"passable": False}}
    yield Additions(items=items, custom_roles={"mine": {"items": list(items)}})


@cache
def every_sentence():
    cards = []
    for book in rulesets().values():
        cards += _cards(book.id, [*book.roles, *library().roles])
        # A gang of one is worded apart.
        cards += (card for role in book.roles for card in _cards(book.id, [role]))
        roles = [*book.roles, *(library().roles if book.id == "modern" else ())]
        cards += (card for options in _settings() for card in _cards(book.id, roles, options))
    cards += (card for typed in _modified() for card in _cards("modern", [typed]))
    for own in _own_roles():
        cards += _cards("modern", ["mine", "vanilla_town", "mafia_goon"], own=own)
    # Play changes a card, too.
    moved = after(
        game("modern", "mafia_goon" + " vanilla_town" * 6), Ruling("move", 1, side="mafia")
    )
    cards.append(seat_card(moved.state, 1))
    return {LOVERS_GOAL}.union(*map(sentences_of, cards))
