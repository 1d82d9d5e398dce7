"""The public rules of each ruleset and role, written from the data that the engine plays by."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.models import Setup
from rules_engine import catalogue, make_rules, rulesets
from rules_engine.library.catalogue import LIBRARY
from rules_engine.rules.ruleset import Ruleset
from rules_engine.text.cards import role_card
from rules_engine.text.options import optional_rules
from rules_engine.text.rulebook import rulebook


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "games/rulebooks/index.html", {"rulesets": rulesets().values()})


@require_safe
def library(request: HttpRequest) -> HttpResponse:
    offered = catalogue()
    roles = [entry for entry in offered.roles if entry.source == LIBRARY]
    groups = [
        (heading, [entry for entry in roles if entry.card.side_kind == kind])
        for heading, kind in (("Town", "town"), ("Gangs", "gang"), ("On their own", "neutral"))
    ]
    context = {"groups": groups, "modifiers": offered.modifiers, "wins": offered.wins}
    return render(request, "games/rulebooks/library.html", context)


@require_safe
def ruleset(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    rules = _as_played(ruleset_id)
    context = {
        "ruleset": rulesets()[ruleset_id],
        "rulebook": rulebook(rules.options, rules).items(),
        "options": optional_rules(rules.options).items(),
        "cards": [(id_, role_card(rules, id_)) for id_ in rulesets()[ruleset_id].roles],
        "setups": Setup.objects.filter(ruleset=ruleset_id, offered=True).defer("source"),
    }
    return render(request, "games/rulebooks/ruleset.html", context)


@require_safe
def role(request: HttpRequest, ruleset_id: str, role_id: str) -> HttpResponse:
    rules = _as_played(ruleset_id)
    if role_id not in rules.roles:
        raise Http404
    context = {
        "ruleset": rules,
        "role_id": role_id,
        "card": role_card(rules, role_id),
        "inspects_as": rules.inspects_as(role_id).replace("_", " "),
        "counts": rules.roles[role_id].counts,
    }
    return render(request, "games/rulebooks/role.html", context)


def _as_played(ruleset_id: str) -> Ruleset:
    if ruleset_id not in rulesets():
        raise Http404
    return make_rules(ruleset_id, rulesets()[ruleset_id].roles)
