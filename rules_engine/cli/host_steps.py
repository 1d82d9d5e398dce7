"""The steps of a script in which the host rules: `host kills Ann`, and so on."""

import re
from collections.abc import Callable
from dataclasses import replace

from rules_engine.game.commands import (
    Command,
    Declare,
    HoldDusk,
    HostCommand,
    ResumeVote,
    SetEdge,
    SetEndings,
    SetWindow,
    SkipNext,
    SkipPhase,
    TakeBack,
    VariantCommand,
)
from rules_engine.game.rulings import Ruling, RulingKind
from rules_engine.game.state import State
from rules_engine.host.checks import findings
from rules_engine.library.files import as_id
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.roles import SIDE_FLIPS
from rules_engine.text.words import did_you_mean
from rules_engine.variants.thread_attacks import EDGES

# A script has no clock, so any length will do.
_HOURS = 1
_NAME = re.compile(r"""["“][^"”]{1,100}["”]|['‘].{1,100}?['’](?=[\s,]|$)|[^\s,]+""")
_SLOTS = {
    "B": rf"(?P<seat>{_NAME.pattern}|\S+)",
    "N": r"(?P<amount>\d{1,3})",
    "ABILITY": r"(?P<ability>\S+)",
    "SIDE": r"(?P<side>.+)",
    "ROLE": r"(?P<flip>.+)",
    "TEXT": r"(?P<text>.+)",
    "PLAYERS": r"(?P<players>.+)",
    "EDGE": f"(?P<edge>{'|'.join(EDGES)})",
    "NUMBER": r"(?P<amount>[+-]?\d{1,3})",
    "shots": "shots?",
}

# "Latest" stands for the ruling that was made last, which only the game can say.
_LATEST = Ruling("tell", -1)
_PLAIN: dict[str, HostCommand | VariantCommand] = {
    "takes back": TakeBack(_LATEST),
    "holds dusk": HoldDusk(_HOURS),
    "stops holding dusk": HoldDusk(0),
    "resumes the vote": ResumeVote(_HOURS),
    "skips this phase": SkipPhase(),
    "skips the next phase": SkipNext(),
    "turns endings off": SetEndings(automatic=False),
    "turns endings on": SetEndings(automatic=True),
    "opens attacks": SetWindow(open=True),
    "closes attacks": SetWindow(open=False),
}
_RULINGS: dict[str, RulingKind] = {
    "kills B": "kill",
    "attacks B": "attack",
    "protects B": "protect",
    "spares B": "spare",
    "blocks B": "block",
    "eliminates B": "eliminate",
    "mutes B": "mute",
    "moves B to SIDE": "move",
    "tells B TEXT": "tell",
    "rewrites B as TEXT": "rewrite",
    "withholds B": "withhold",
    "flips B as ROLE": "flip",
    "weighs B as N": "weigh",
    "weighs B as N openly": "weigh",
    "gives B ABILITY": "give",
    "gives B N shots of ABILITY": "give",
    "takes ABILITY from B": "take",
    "takes N shots of ABILITY from B": "shots",
}
_DECLARES = "declares winners PLAYERS"
_SETS = "sets EDGE of B to NUMBER"
FORMS = [f"host {form}" for form in (*_RULINGS, _DECLARES, _SETS, *_PLAIN)]


def read_host_step(
    text: str, seat_of: Callable[[str], int], ability_of: Callable[[str], str]
) -> HostCommand | VariantCommand | None:
    """None if it is not one of these steps. A side or a role is still as it was typed."""
    text = " ".join(text.split())
    for form, command in _PLAIN.items():
        if _match(form, text):
            return command
    if found := _match(_DECLARES, text):
        names = [name for name in _NAME.findall(found["players"]) if name.lower() != "and"]
        nobody = [name.lower() for name in names] == ["nobody"]
        return Declare(() if nobody else tuple(map(seat_of, names)))
    if found := _match(_SETS, text):
        edge = next(edge for edge in EDGES if re.fullmatch(edge, found["edge"], re.IGNORECASE))
        return SetEdge(seat_of(found["seat"]), edge, int(found["amount"]))
    for form, kind in _RULINGS.items():
        if found := _match(form, text):
            said = found.groupdict()
            amount = int(said["amount"]) if "amount" in said else None
            return Ruling(
                kind,
                seat_of(said["seat"]),
                side=said.get("side", ""),
                ability=ability_of(said["ability"]) if "ability" in said else "",
                text=said.get("text", "").strip('"“”'),
                flip=said.get("flip", ""),
                amount=-amount if amount and kind == "shots" else amount,
                shown=form.endswith("openly"),
                at_once=kind == "move",
            )
    return None


def _match(form: str, text: str) -> re.Match[str] | None:
    pattern = " ".join(_SLOTS.get(word, word) for word in form.split())
    return re.fullmatch(f"host {pattern}", text, re.IGNORECASE)


def with_flip(ruling: Ruling, role_of: Callable[[str], str]) -> Ruling:
    typed = as_id(ruling.flip)
    shown = "" if typed == "nothing" else typed if typed in SIDE_FLIPS else role_of(ruling.flip)
    return replace(ruling, flip=shown)


def with_side(ruling: Ruling, rules: Ruleset) -> Ruling:
    ids = {as_id(side.name): id_ for id_, side in rules.sides.items()}
    ids |= {as_id(id_): id_ for id_ in rules.sides}
    typed = as_id(ruling.side)
    if not (side := ids.get(typed) or ids.get(typed.removeprefix("the_"))):
        hint = did_you_mean(ruling.side, rules.sides) or f"; it has {', '.join(rules.sides)}"
        raise UnplayableError(f'this game has no side "{ruling.side}"{hint}')
    return replace(ruling, side=side)


def completed(state: State, command: HostCommand | VariantCommand) -> Command:
    """With what a script leaves unsaid, and only the game as it stands can tell."""
    if isinstance(command, TakeBack) and state.rulings:
        return TakeBack(state.rulings[-1])
    if not isinstance(command, Ruling):
        return command
    seat = state.seats[command.seat]
    if command.kind == "give" and command.amount and seat.power(command.ability):
        return replace(command, kind="shots")
    if command.kind in ("rewrite", "withhold"):
        sent = [order.ability for order in state.orders if order.seat == command.seat]
        held = [power.ability for power in seat.powers]
        ability = next(iter([id_ for id_ in sent if id_ in held] + held + sent), "")
        finding = as_id(command.text) if as_id(command.text) in findings(ability) else ""
        return replace(command, ability=ability, finding=finding)
    return command
