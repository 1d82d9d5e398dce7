"""Where each search starts: the other tests' examples, and the files that are shipped."""

import json

from rules_engine import Dealer, seed_from, setup_sources, setups
from rules_engine.library.exports import setup_as_json
from rules_engine.proof import scheme
from rules_engine.rules.setup import Setup
from tests.engine.test_cases import cases
from tests.engine.test_files import SETUP
from tests.markup.test_commands import SLASH_VOTES
from tests.markup.test_properties import PIECES

OWN = {
    "sides": {"rebels": {"name": "Rebels", "win": "parity", "kills": False, "concedes_at": 0}},
    "chats": {"lodge": {"name": "Lodge", "open": "night", "confirmed": True}},
    "custom_roles": {
        "mine": {"based_on": "cop", "abilities": ["1-shot heal"], "chats": ["lodge"]},
        "theirs": {"name": "Spy", "side": "rebels", "modifiers": ["macho"], "text": "Hush."},
    },
}


def post():
    return [*SLASH_VOTES, *PIECES, *("".join(PIECES[n : n + 9]) for n in range(len(PIECES)))]


def script():
    found = []
    for ruleset, case in (param.values for param in cases()):
        given = {key: value for key, value in case.items() if key not in ("name", "expect")}
        found.append(json.dumps({"ruleset": ruleset, "seed": 1, **given}))
    return found


def setup():
    roles = ("mine", "theirs", "Odd-night 2-shot Macho Mafia Watcher", *["vanilla_town"] * 6)
    own = Setup(name="Own", ruleset="modern", roles=roles, **OWN)
    return [SETUP, setup_as_json(own), *setup_sources().values()]


def export():
    return [json.dumps(_export(setups()[id_])) for id_ in ("c9", "cop9", "city-extra-hand-7")]


def _export(setup):
    """Of a game that ended as it began. It verifies."""
    dealer, secret = Dealer(setup), seed_from(1)
    sealed = {"options": {}, "shuffled_seats": False, "seat_flavour": []}
    text = json.dumps({"setup": setup.model_dump(mode="json"), **sealed})
    entrants = [scheme.Entrant(f"Player {n}", "luck") for n in range(dealer.seats)]
    seed = scheme.deal_seed(secret, entrants, 0)
    deal = dealer.deal(seed)
    commitment, setup_hash = scheme.commitment(secret), scheme.setup_hash(secret, text)
    roles = [dealer.rules.roles[role].name for role in deal.line_up]
    cast = "\n".join(f"{one.name}: {role}" for one, role in zip(entrants, roles, strict=True))
    notices = [
        f"{commitment}\n{scheme.SETUP_HASH_LABEL} {setup_hash}",
        f"{cast}\n{secret}\n{scheme.draws_hash(deal.draws)}",
    ]
    seats = [
        {"name": entrant.name, "dealt_role": {"name": role}, "role": {"name": role}}
        for entrant, role in zip(entrants, roles, strict=True)
    ]
    keys = ("purpose", "seat", "counter", "size", "index")
    draws = [{"phase_label": d.phase} | {k: getattr(d, k) for k in keys} for d in deal.draws]
    return {
        "format": "mafiasite-game",
        "format_version": 1,
        "game": {"title": setup.name, "status": "finished", "seats": seats},
        "randomness": {"method": 1, "seed": seed, "draws": draws},
        "proof": {
            "scheme": scheme.SCHEME,
            "commitment": commitment,
            "secret": secret,
            "setup_hash": setup_hash,
            "setup_text": text,
            "entrants": [
                {"name": e.name, "luck": e.luck, "seat": n} for n, e in enumerate(entrants)
            ],
        },
        "rooms": [{"key": "thread", "posts": [{"kind": "notice", "source": n} for n in notices]}],
    }


SEEDS = {seeds.__name__: seeds for seeds in (post, script, setup, export)}
