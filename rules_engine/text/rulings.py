"""A host's rulings, and what follows from them, as sentences."""

from collections.abc import Sequence

from rules_engine.abilities import ABILITIES
from rules_engine.game import events
from rules_engine.game.rulings import Ruling
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.cards import result_text
from rules_engine.text.roles import flip_label
from rules_engine.text.words import counted, duration


def ruling_text(rules: Ruleset, ruling: Ruling, names: Sequence[str]) -> str:
    if ruling.item:
        item, name = rules.items[ruling.item].name, names[ruling.seat]
        if ruling.kind == "give_item":
            return f"The host gives {name} an item: {item}."
        onward = "" if ruling.to is None else f" and hands it to {names[ruling.to]}"
        return f"The host takes an item from {name}{onward}: {item}."
    return f"The host {_deed(rules, ruling, names[ruling.seat])}."


def _deed(rules: Ruleset, ruling: Ruling, name: str) -> str:
    power = _power(rules, ruling.ability) if ruling.ability else ""
    amount = ruling.amount or 0
    match ruling.kind:
        case "move":
            return f"moves {name} to the {rules.sides[ruling.side].name}"
        case "tell":
            return f"tells {name}: “{ruling.text}”"
        case "rewrite":
            words = ruling.text or ruling.finding.replace("_", " ")
            return f"rewrites {name}'s result of {power} as “{words}”"
        case "withhold":
            return f"withholds {name}'s result of {power}"
        case "flip":
            shown = flip_label(rules, ruling.flip) if ruling.flip else "nothing"
            return f"has {name}'s death show {shown}"
        case "weigh":
            how = "openly" if ruling.shown else "secretly"
            return f"{how} makes {name}'s vote count {_weight(amount)}"
        case "give":
            return f"gives {name} the power {power}{_with_shots(ruling.amount)}"
        case "take":
            return f"takes the power {power} from {name}"
        case "shots" if amount > 0:
            return f"gives {name} {counted(amount, 'more shot')} of {power}"
        case "shots":
            return f"takes {counted(-amount, 'shot')} of {power} from {name}"
    return f"{ruling.kind}s {name}"


def tell_of_host(rules: Ruleset, event: events.Event, names: Sequence[str]) -> str:
    """Empty for an event that is not of the host's doing."""
    match event:
        case events.Ruled(ruling=ruling, waits=waits):
            return ("Noted for later: " if waits else "") + ruling_text(rules, ruling, names)
        case events.RulingTakenBack(ruling=ruling):
            return f"Taken back: {ruling_text(rules, ruling, names)}"
        case events.RulingLapsed(ruling=ruling, why=why):
            return f"Not carried out: {ruling_text(rules, ruling, names)} {why}"
        case events.TrueResult(seat=seat, result=result):
            return f"{names[seat]}'s true result was: “{result_text(result, names)}”"
        case events.SideChanged(seat=seat, side=side):
            return f"{names[seat]} is now on the side of the {rules.sides[side].name}."
        case events.Weighed(seat=seat, votes=votes):
            return f"{names[seat]}'s vote now counts {_weight(votes)}."
        case events.PowerGained(seat=seat, ability=ability, shots=shots):
            return f"{names[seat]} gains the power {_power(rules, ability)}{_with_shots(shots)}."
        case events.PowerLost(seat=seat, ability=ability):
            return f"{names[seat]} loses the power {_power(rules, ability)}."
        case events.ShotsChanged(seat=seat, ability=ability, left=left):
            return f"{names[seat]} now has {counted(left, 'shot')} of {_power(rules, ability)}."
    return _of_the_course(event)


def _of_the_course(event: events.Event) -> str:
    match event:
        case events.DuskHoldSet(hours=0):
            return "The host no longer holds the result of a vote."
        case events.DuskHoldSet(hours=hours):
            return f"The host will hold the result of each vote, for {duration(hours)} at most."
        case events.DuskHeld(hours=hours):
            return f"The result of the vote will come within {duration(hours)}."
        case events.VotingResumed():
            return "The host opens the voting again. The votes that were cast still stand."
        case events.EndingsSet(automatic=True):
            return "From now on the game ends by itself, as soon as it is won."
        case events.EndingsSet():
            return "From now on the game ends only when the host names the winners."
        case events.SkipSet(phase=phase, skip=skip):
            return f"The host will {'skip' if skip else 'not skip'} {phase.title}."
        case events.PhaseSkipped(phase=phase, begun=True):
            return f"The host ends {phase.title} here, and none of its votes or orders count."
        case events.PhaseSkipped(phase=phase):
            return f"There is no {phase.title}."
    return ""


def _power(rules: Ruleset, ability: str) -> str:
    return f"“{ABILITIES[ability].label_in(rules)}”"


def _with_shots(shots: int | None) -> str:
    return f", with {counted(shots, 'shot')}" if shots else ""


def _weight(votes: int) -> str:
    return {0: "for nothing", 1: "once", 2: "twice"}.get(votes, f"{votes} times")
