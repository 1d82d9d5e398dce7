"""Which rulings a host can make now, when each acts, and why one cannot be carried out."""

from typing import get_args

from rules_engine.abilities import ABILITIES
from rules_engine.game.refusals import Refusal
from rules_engine.game.rulings import Ruling, RulingKind
from rules_engine.game.state import State
from rules_engine.moments import why_no_rulings
from rules_engine.offers import shots_left
from rules_engine.text.roles import SIDE_FLIPS

MAX_WEIGHT = 10
MAX_SHOTS = 100
MAX_TEXT = 2000
MAX_WAITING = 500

_NEED_A_NIGHT = ("protect", "block", "rewrite", "withhold")
ITEM_KINDS = ("give_item", "take_item")
_ALWAYS_WAIT = (*_NEED_A_NIGHT, "spare", "eliminate", "flip")

# Each ability that an inventor's gift holds, with the inventor's own.
GIFTS = {ability.gives: id_ for id_, ability in ABILITIES.items() if ability.gives}
_STOCK = frozenset(id_ for id_, ability in ABILITIES.items() if ability.for_roles)

_READINGS = ("mafia", "not_mafia")
_FINDINGS = {
    "inspect": _READINGS,
    "use_lens": _READINGS,
    "question": (*_READINGS, "maniac"),
    "check_townie": ("vanilla_town", "not_vanilla_town"),
    "check_vanilla": ("vanilla", "not_vanilla"),
    "compare": ("same", "different"),
    "detect_motion": ("motion", "still"),
    "frisk": ("gun", "no_gun"),
    "divine": ("werewolf", "not_werewolf"),
    "check_kills": ("killer", "not_killer"),
    "check_chat": ("chat", "no_chat"),
    "check_traffic": ("chat", "no_chat"),
    "check_visit": ("visited", "not_visited"),
    "report": ("acted", "idle"),
    "seek": ("commissar", "not_commissar"),
}

_FIELDS = {
    Refusal.NO_SUCH_SEAT: "seat",
    Refusal.TARGET_DEAD: "seat",
    Refusal.NO_SUCH_SIDE: "side",
    Refusal.SAME_SIDE: "side",
    Refusal.NOTHING_TO_TELL: "text",
    Refusal.RESULT_TOO_LONG: "text",
    Refusal.NO_SUCH_FINDING: "finding",
    Refusal.NO_SUCH_ROLE: "flip",
    Refusal.BAD_WEIGHT: "amount",
    Refusal.BAD_SHOTS: "amount",
    Refusal.TOO_FEW_SHOTS: "amount",
    Refusal.NO_SUCH_POWER: "ability",
    Refusal.CANNOT_BE_GIVEN: "ability",
    Refusal.POWER_HELD: "ability",
    Refusal.POWER_NOT_HELD: "ability",
    Refusal.NO_LIMIT: "ability",
    Refusal.NO_SUCH_ITEM: "item",
    Refusal.ITEM_NOT_HELD: "item",
    Refusal.NO_RECEIVER: "to",
}


def ruling_kinds(state: State) -> list[RulingKind]:
    if state.ending:
        return []
    return [kind for kind in get_args(RulingKind) if not _refuse_kind(state, kind)]


def would_wait(state: State, ruling: Ruling) -> bool:
    """If not, it acts at once and cannot be taken back."""
    phase, kind = state.phase, ruling.kind
    if kind in _ALWAYS_WAIT:
        return True
    if state.wait:
        return False
    # An attack has to meet the night's protection, and dawn would wipe a mute away.
    hurried = ruling.at_once and kind != "attack" and (kind != "mute" or phase.has_votes)
    return not hurried and (phase.has_orders or state.dusk is not None)


def givable(state: State) -> list[str]:
    """A recruiter needs a role to turn others into, and a first night's choice its own clock."""
    held = (_STOCK | GIFTS.keys() | state.rules.abilities) - {"recruit"}
    return sorted(id_ for id_ in held if ABILITIES[id_].timing != "first_night")


def findings(ability: str) -> tuple[str, ...]:
    """What a result of this ability can be rewritten to, besides a text."""
    lent = ability.split("_", 2)[-1] if ability.startswith("item_") else ability
    return _FINDINGS.get(lent, ())


def field_of(refusal: Refusal) -> str:
    """The field of a `Ruling` at which a form shows this refusal."""
    return _FIELDS.get(refusal, "kind")


def refuse_ruling(state: State, ruling: Ruling) -> Refusal | None:
    if not 0 <= ruling.seat < len(state.seats):
        return Refusal.NO_SUCH_SEAT
    if len(state.rulings) >= MAX_WAITING and would_wait(state, ruling):
        return Refusal.TOO_MANY_RULINGS
    return (
        _refuse_kind(state, ruling.kind) or _refuse_fields(state, ruling) or obstacle(state, ruling)
    )


def _refuse_kind(state: State, kind: str) -> Refusal | None:
    phase = state.phase
    if kind not in get_args(RulingKind):
        return Refusal.NO_SUCH_RULING
    if kind != "tell" and (refusal := why_no_rulings(state.house)):
        return refusal
    # What it would wait for may be over already.
    if state.wait and kind in (*_ALWAYS_WAIT, "mute"):
        return Refusal.WAITING
    if kind in _NEED_A_NIGHT and not phase.has_orders:
        return Refusal.NOT_NIGHT if phase.kind == "day" else Refusal.TOO_EARLY
    if kind == "eliminate" and not phase.has_votes:
        return Refusal.NOT_DAY if phase.kind == "night" else Refusal.NO_VOTE_YET
    if kind in ("spare", "mute") and not (phase.has_votes or phase.has_orders):
        return Refusal.TOO_EARLY
    if kind == "mute" and state.dusk is not None and not phase.has_orders:
        return Refusal.DUSK
    return None


def _refuse_fields(state: State, ruling: Ruling) -> Refusal | None:
    kind, amount, rules = ruling.kind, ruling.amount, state.rules
    if kind == "move" and ruling.side not in rules.sides:
        return Refusal.NO_SUCH_SIDE
    if kind == "flip" and ruling.flip not in ("", *SIDE_FLIPS, *rules.roles):
        return Refusal.NO_SUCH_ROLE
    if kind == "weigh" and not (amount is not None and 0 <= amount <= MAX_WEIGHT):
        return Refusal.BAD_WEIGHT
    if kind == "give" and ruling.ability not in givable(state):
        return Refusal.CANNOT_BE_GIVEN
    if kind == "give" and not (amount is None or 1 <= amount <= MAX_SHOTS):
        return Refusal.BAD_SHOTS
    if kind == "shots" and not (amount and abs(amount) <= MAX_SHOTS):
        return Refusal.BAD_SHOTS
    if kind in ("take", "shots") and not ruling.ability:
        return Refusal.POWER_NOT_HELD
    if kind in ITEM_KINDS and ruling.item not in rules.items:
        return Refusal.NO_SUCH_ITEM
    if kind in ("rewrite", "withhold") and not _is_known(state, ruling.ability):
        return Refusal.NO_SUCH_POWER
    return _refuse_words(ruling) if kind in ("tell", "rewrite") else None


def _is_known(state: State, ability: str) -> bool:
    return ability in ABILITIES or any(power.ability == ability for power in state.rules.powers)


def _refuse_words(ruling: Ruling) -> Refusal | None:
    if ruling.finding:
        return None if ruling.finding in findings(ruling.ability) else Refusal.NO_SUCH_FINDING
    if len(ruling.text) > MAX_TEXT:
        return Refusal.RESULT_TOO_LONG
    return None if ruling.text else Refusal.NOTHING_TO_TELL


def obstacle(state: State, ruling: Ruling) -> Refusal | None:
    """What is in its way as the seat stands. Asked again when its moment comes."""
    seat, kind = state.seats[ruling.seat], ruling.kind
    if kind == "take_item":
        return _item_obstacle(state, ruling)
    if not seat.alive and kind not in ("tell", "rewrite", "withhold"):
        return Refusal.TARGET_DEAD
    if kind == "move" and seat.side == ruling.side:
        return Refusal.SAME_SIDE
    power = seat.power(ruling.ability)
    if kind == "give" and power:
        return Refusal.POWER_HELD
    if kind == "take" and not (power or any(i.ability == ruling.ability for i in seat.items)):
        return Refusal.POWER_NOT_HELD
    if kind == "shots":
        if not power or power not in seat.powers:
            return Refusal.POWER_NOT_HELD
        left = shots_left(state, ruling.seat, power)
        if left is None:
            return Refusal.NO_LIMIT
        if left + (ruling.amount or 0) < 0:
            return Refusal.TOO_FEW_SHOTS
    return None


def _item_obstacle(state: State, ruling: Ruling) -> Refusal | None:
    """The dead keep their items, so a host can take one from them."""
    if not any(item.kind == ruling.item for item in state.seats[ruling.seat].items):
        return Refusal.ITEM_NOT_HELD
    if ruling.to is not None and (ruling.to == ruling.seat or ruling.to not in state.living):
        return Refusal.NO_RECEIVER
    return None
