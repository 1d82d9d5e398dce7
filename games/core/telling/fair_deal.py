"""A game's seal, and what its start and end posts say of it."""

from typing import Any

from django.urls import reverse

from games.models import Game, Seal
from rules_engine import events
from rules_engine.proof import scheme
from rules_engine.saves import load_event


def seal_of(game: Game) -> Seal | None:
    return Seal.objects.filter(game=game).first()


def secret_of(seal: Seal) -> str:
    return scheme.chained(seal.root, seal.depth)


def commitment_of(game: Game) -> str | None:
    seal = seal_of(game)
    return scheme.commitment(secret_of(seal)) if seal else None


def setup_hash_of(seal: Seal) -> str | None:
    return scheme.setup_hash(secret_of(seal), seal.setup_text) if seal.setup_text else None


def logged_draws(game: Game) -> list[events.Drew]:
    """All of the standing deal's, those of undone phases too."""
    steps = game.log.values_list("events", flat=True)
    found = (load_event(saved) for step in steps for saved in step if saved["type"] == "Drew")
    return [event for event in found if isinstance(event, events.Drew)]


def title(game: Game) -> str:
    if game.assigns_roles:
        return "Roles assigned by hand: the proof of the draws"
    return "The proof of a fair deal"


def start_words(game: Game) -> str:
    """What stands above `start_values`."""
    if game.assigns_roles:
        return (
            "The host assigned the roles by hand, so this game claims no fair deal. Afterwards,"
            " these let anyone check the setup and the draws in play."
        )
    return "After the game, these let anyone check that the deal was fair."


def start_values(game: Game) -> list[tuple[str, str]]:
    if (seal := seal_of(game)) is None:
        return []
    return [
        ("Hash of the server's secret:", scheme.commitment(secret_of(seal))),
        (scheme.SETUP_HASH_LABEL, setup_hash_of(seal) or ""),
    ]


def end_values(game: Game) -> list[tuple[str, str]]:
    if (seal := seal_of(game)) is None:
        return []
    thrown_in = [load_event(saved) for redeal in game.redeals.all() for saved in redeal.draws]
    draws = [event for event in thrown_in if isinstance(event, events.Drew)] + logged_draws(game)
    return [
        ("The server's secret:", secret_of(seal)),
        ("The seed:", (game.state or {})["state"]["seed"]),
        ("Hash of the draws:", scheme.draws_hash(draws)),
    ]


def end_context(game: Game) -> dict[str, Any]:
    """Only once the game is over."""
    seal = seal_of(game)
    return {
        "assigned": game.assigns_roles,
        "revealed": end_values(game),
        "luck": [(name, luck) for _, name, luck in seal.entrants if luck] if seal else [],
        "setup_text": seal.setup_text if seal else "",
        "redeals": list(game.redeals.all()) if game.redealt else [],
        "fair_url": reverse("fair_deal", args=[game.slug]),
    }
