"""The rules of Mafia, with no Django, no clock and no network.

What is exported here, with `rules_engine.names`, is the package's public interface.
"""

from rules_engine import variants as variants
from rules_engine.cautions import warnings
from rules_engine.dealing import Deal, Dealer, setup_faults
from rules_engine.engine import Outcome, start, step
from rules_engine.game import events
from rules_engine.game.audience import Audience, Onlooker, Viewer
from rules_engine.game.commands import (
    Abandon,
    Act,
    CallDraw,
    CancelOrder,
    CancelVote,
    ChangeRole,
    Command,
    Declare,
    Expire,
    HoldDusk,
    JudgeGoal,
    Modkill,
    ResumeVote,
    Revive,
    SetEdge,
    SetEndings,
    SetWindow,
    Shoot,
    SkipNext,
    SkipPhase,
    Spoke,
    TakeBack,
    Tell,
    Unvote,
    Vote,
)
from rules_engine.game.draws import new_seed, seed_from
from rules_engine.game.refusals import Refusal
from rules_engine.game.rulings import Ruling
from rules_engine.game.state import Answer, State
from rules_engine.host.checks import field_of, findings, givable, ruling_kinds, would_wait
from rules_engine.library.catalogue import Catalogue, card_for, catalogue
from rules_engine.library.rulesets import make_rules
from rules_engine.library.setups import find_setup, setup_sources, setups
from rules_engine.library.shipped import rulesets
from rules_engine.line_ups import line_up_faults
from rules_engine.night.calls import Call, call_order_faults, night_calls, preview_finding
from rules_engine.phases import coming_phase, due_ending
from rules_engine.preview import Pending, pending_rulings
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.form import rule_fields
from rules_engine.saves import load, save
from rules_engine.speech import may_still_act, refuse_post
from rules_engine.text.draft import draft_story
from rules_engine.text.story import Narrator
from rules_engine.undo import reopen
from rules_engine.views import Options, View, options, view

__all__ = [
    "Abandon",
    "Act",
    "Answer",
    "Audience",
    "Call",
    "CallDraw",
    "CancelOrder",
    "CancelVote",
    "Catalogue",
    "ChangeRole",
    "Command",
    "Deal",
    "Dealer",
    "Declare",
    "Expire",
    "HoldDusk",
    "JudgeGoal",
    "Modkill",
    "Narrator",
    "Onlooker",
    "Options",
    "Outcome",
    "Pending",
    "Refusal",
    "ResumeVote",
    "Revive",
    "Ruling",
    "SetEdge",
    "SetEndings",
    "SetWindow",
    "Shoot",
    "SkipNext",
    "SkipPhase",
    "Spoke",
    "State",
    "TakeBack",
    "Tell",
    "UnplayableError",
    "Unvote",
    "View",
    "Viewer",
    "Vote",
    "call_order_faults",
    "card_for",
    "catalogue",
    "coming_phase",
    "draft_story",
    "due_ending",
    "events",
    "field_of",
    "find_setup",
    "findings",
    "givable",
    "line_up_faults",
    "load",
    "make_rules",
    "may_still_act",
    "new_seed",
    "night_calls",
    "options",
    "pending_rulings",
    "preview_finding",
    "refuse_post",
    "reopen",
    "rule_fields",
    "rulesets",
    "ruling_kinds",
    "save",
    "seed_from",
    "setup_faults",
    "setup_sources",
    "setups",
    "start",
    "step",
    "view",
    "warnings",
    "would_wait",
]
