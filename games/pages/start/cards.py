"""A player's own role card, and the public rules of a game."""

from collections import Counter
from typing import Any

from games.access import Viewer
from games.core.telling.fair_deal import commitment_of
from games.core.telling.flavour import card_flavour
from games.pages.start.setup_summary import line_ups_by_size, phase_lengths, role_counts
from games.play.clock.coming_deadlines import schedule_rules
from games.play.start.rules_post import marked_rules
from rules_engine import Dealer
from rules_engine.text.cards import result_text, role_card
from rules_engine.text.rolls import roll_headings, roll_name, roll_rows, roll_rule
from rules_engine.text.rulebook import rulebook
from rules_engine.text.words import counted, listed


def card_context(viewer: Viewer) -> dict[str, Any]:
    card, names = viewer.view.card, viewer.table.names
    if card is None:
        return {}
    return {
        "card": card,
        "flavour": card_flavour(viewer.table, viewer.player.seat) if viewer.player else [],
        "teammates": [(viewer.table.players[seat], role) for seat, role in card.teammates],
        "neighbors": [(chat, viewer.table.players[n], side) for chat, n, side in card.neighbors],
        "lovers": [names[seat] for seat in card.lovers],
        "results": [(result.phase.title, result_text(result, names)) for result in card.results],
    }


def rules_context(viewer: Viewer, *, reviewing: bool = False) -> dict[str, Any]:
    """From the setup, never from the deal: it lists what could be in the game, not what is."""
    dealer, rules = viewer.table.dealer, viewer.rules
    told = reviewing or viewer.sees_secrets or viewer.informed or viewer.game.finished
    secret = viewer.game.secret_roles and not told
    dealers = [] if secret else viewer.table.dealers
    if not told:
        # Or the list would tell the holder of a false card what they are.
        dealer, dealers = dealer.announced, [each.announced for each in dealers]
    elif dealer.rules.has_masks:
        from_setup = viewer.game.in_signup or reviewing
        rules = dealer.rules if from_setup else viewer.secrets.rules.as_set_up
    # In a series, each role's card is that of the largest game that has the role.
    books = [each.rules for each in dealers] if viewer.game.series else [rules] * len(dealers)
    roles = []
    book_of = {role_id: book for book in books for role_id in book.roles}
    # Listing a role that is there only to be a false flip would give that flip away.
    flips = {role.flips_as for each in viewer.table.dealers for role in each.rules.roles.values()}
    for role_id, book in book_of.items():
        counts = [line_up.count(role_id) for each in dealers for line_up in each.line_ups]
        low, high = min(counts), max(counts)
        how_many = str(low) if low == high else f"{low} to {high}"
        if high or told or role_id not in flips:
            roles.append((role_card(book, role_id), how_many if high else "Never dealt"))
    sides = {"town": 0, "gang": 1}
    roles.sort(key=lambda role: (sides.get(role[0].side_kind, 2), role[0].role))
    return {
        "description": "" if secret else dealer.setup.description,
        "ruleset": rules,
        "rulebook": rulebook(rules.options, rules).items(),
        "roles": roles,
        "role_counts": [] if secret else role_counts(dealer),
        "series": line_ups_by_size(dealers),
        "dice": None if secret else dice_tables(dealer),
        "phase_lengths": phase_lengths(rules.options),
        "commitment": commitment_of(viewer.game),
        **marked_rules(viewer, rules, reviewing=reviewing),
        "schedule_rules": schedule_rules(viewer.game),
    }


def dice_tables(dealer: Dealer) -> dict[str, Any] | None:
    """From the setup alone, so it tells nothing of how the dice fell."""
    setup, sides = dealer.setup, dealer.rules.sides
    if not setup.rolls:
        return None

    def badge(typed: str) -> tuple[str, str]:
        role = dealer.role(typed)
        return role.name, {"gang": "mafia", "town": "town"}.get(sides[role.side].kind, "")

    always = Counter(dealer.role(typed).name for typed in setup.roles)
    filling = [(dealer.role(typed), seats) for typed, seats in setup.fill.items() if seats]
    return {
        "always": listed(f"{count} {name}" for name, count in always.items()),
        "tables": [
            (roll_name(roll), roll_rule(roll), roll_headings(roll), roll_rows(roll, badge))
            for roll in setup.rolls
        ],
        "fill": listed(
            f"{role.name} fills the {sides[role.side].name} up to {counted(seats, 'seat')}"
            for role, seats in filling
        ),
    }
