"""Advance orders in words, as their owner reads them."""

from collections.abc import Sequence

from rules_engine.abilities import GANG_KILL, Ability
from rules_engine.advance.judging import Tried, Verdict
from rules_engine.advance.plans import Choice, Condition, Fact, Who
from rules_engine.game.refusals import Refusal
from rules_engine.offers import Offer
from rules_engine.rules.house_rules import HouseRules
from rules_engine.text.words import listed

WHO = {"eliminated": "whoever is eliminated", "anyone": "anyone"}
THEM = "that player"
_SIDES = {"mafia": "mafia", "not_mafia": "not mafia"}
_VOTED_FOR = {"eliminated": "whoever is eliminated", "nobody": "no elimination"}
_BARS = {
    "not_tonight": "nothing was sent, since you cannot use it this time.",
    "one_action": "nothing was sent, since you have one action and your other order took it.",
}


def who_text(who: Who, names: Sequence[str]) -> str:
    return names[who] if isinstance(who, int) else WHO[who]


def fact_text(fact: Fact, about: int | str, names: Sequence[str]) -> str:
    match fact:
        case "alive" | "dead" | "eliminated":
            return f"is {fact}"
        case "flipped_side":
            return f"has flipped {_SIDES[str(about)]}"
        case "flipped_role":
            return f"has flipped as {about}"
        case "claimed":
            return f"has claimed {about}"
        case "voted":
            return f"voted for {names[about] if isinstance(about, int) else _VOTED_FOR[about]}"


def condition_text(condition: Condition, names: Sequence[str]) -> str:
    fact = fact_text(condition.fact, condition.about, names)
    return f"{'Unless' if condition.unless else 'If'} {who_text(condition.who, names)} {fact}"


def choice_text(choice: Choice, names: Sequence[str], ability: Ability) -> str:
    picked = (THEM if target == "them" else names[target] for target in choice.targets)
    text = listed(picked, ability.joiner) or "pass"
    if not ability.picks or (ability.on_self and choice.targets):
        text = "use it"
    if choice.carrier is not None:
        text += f", carried by {names[choice.carrier]}"
    return f"{text}, with “{choice.text}”" if choice.text else text


def is_drawn_if_unsent(house: HouseRules, offer: Offer) -> bool:
    """As `random_order` has it: no words are made up, and no power on oneself is spent."""
    if offer.text_limit or offer.on_self:
        return not offer.may_pass
    return house.unsent == "random" or not offer.may_pass


def unsent_label(house: HouseRules, offer: Offer) -> str:
    """For the choice of leaving no order."""
    if not is_drawn_if_unsent(house, offer):
        return "No order"
    return "No order: it is used anyway" if offer.on_self else "No order: a random player"


def unsent_text(house: HouseRules, offer: Offer) -> str:
    """What happens if no order comes, in advance or by hand."""
    sends = "your team sends" if offer.ability == GANG_KILL else "you send"
    if not is_drawn_if_unsent(house, offer):
        return f"If {sends} no order, nothing is done."
    result = "it is used anyway" if offer.on_self else "it is aimed at a random player"
    return f"If {sends} no order, {result}.{' To do nothing, pass.' * offer.may_pass}"


def verdict_lines(
    verdict: Verdict, label: str, names: Sequence[str], ability: Ability
) -> list[str]:
    """What was sent, then what became of each line that was tried."""
    if verdict.bar:
        return [f"{label}: {_BARS[verdict.bar]}"]
    if act := verdict.act:
        sent = Choice(act.targets, act.carrier, verdict.tried[-1].choice.text)
        first = f"{label}: {choice_text(sent, names, ability)}. This order has been sent for you."
    else:
        first = f"{label}: nothing was sent, since no line applied."
    return [first, *(_tried_text(tried, names, ability) for tried in verdict.tried)]


def _tried_text(tried: Tried, names: Sequence[str], ability: Ability) -> str:
    then = choice_text(tried.choice, names, ability)
    line = f"Your default ({then})"
    if tried.condition:
        line = f"Line {tried.number} ({condition_text(tried.condition, names)}: {then})"
    if isinstance(tried.fault, Refusal):
        return f"{line} was skipped. {tried.fault.message}"
    return f"{line} {'did not apply' if tried.fault else 'applied'}."
