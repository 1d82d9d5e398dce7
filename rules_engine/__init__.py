"""The rules of Mafia, with no Django, no clock and no network.

What is exported here, with `rules_engine.names`, is the package's public interface.
"""

from rules_engine.dealing import Deal, Dealer
from rules_engine.engine import Outcome, start, step
from rules_engine.game import events
from rules_engine.game.audience import Audience, Onlooker, Viewer
from rules_engine.game.commands import Act, CallDraw, Command, Expire, Unvote, Vote
from rules_engine.game.draws import new_seed, seed_from
from rules_engine.game.refusals import Refusal
from rules_engine.game.state import State
from rules_engine.library.rulesets import make_rules, rulesets
from rules_engine.library.setups import find_setup, setups
from rules_engine.rules.faults import UnplayableError
from rules_engine.saves import load, save
from rules_engine.text.story import Narrator
from rules_engine.views import Options, View, options, view

__all__ = [
    "Act",
    "Audience",
    "CallDraw",
    "Command",
    "Deal",
    "Dealer",
    "Expire",
    "Narrator",
    "Onlooker",
    "Options",
    "Outcome",
    "Refusal",
    "State",
    "UnplayableError",
    "Unvote",
    "View",
    "Viewer",
    "Vote",
    "events",
    "find_setup",
    "load",
    "make_rules",
    "new_seed",
    "options",
    "rulesets",
    "save",
    "seed_from",
    "setups",
    "start",
    "step",
    "view",
]
