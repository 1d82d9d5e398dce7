"""What every page of a game shows around its content: phase, deadline, tally and next move."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.urls import reverse

from games.access import HYDRA, THREAD, Viewer, line_key
from games.access.rights import may_play
from games.core.telling.crowds import is_large
from games.core.telling.fair_deal import commitment_of
from games.core.telling.tally import seat_rows, tally_context
from games.pages.frame import your_move
from games.pages.frame.loading import deadlines_of
from games.play.activity.allowance import allowance, may_be_away, standing_absences
from games.play.attacks.standing import attacks
from games.play.orders.advance_plans import may_leave_orders
from games.play.seats.members import partners_by_signup
from games.play.signups.queue import place_of
from games.play.signups.waiting import host_offer, own_application, unconfirmed
from games.play.spectators.gallery import gallery_tabs
from games.play.start.by_itself import starts_at, waits_for_hydras_until
from games.play.start.reviews import has_review_tab
from games.play.thread.claims import latest_claims
from games.play.thread.rooms import OpenRoom
from games.table import Table
from rules_engine.game.state import PHASE_CLOCK
from rules_engine.rules.short_days import has_short_days


@dataclass(frozen=True, slots=True)
class Tab:
    key: str
    title: str
    url: str
    unread: int = 0
    private: bool = False


def page_context(viewer: Viewer, rooms: dict[str, OpenRoom]) -> dict[str, Any]:
    game = viewer.game
    context: dict[str, Any] = {
        # Templates cannot read a name that begins with an underscore: it is for tags alone.
        "_viewer": viewer,
        "game": game,
        "slug": game.slug,
        "is_chat": is_chat(viewer.table),
        "large": is_large(game),
        "me": viewer.player,
        "viewing_as": viewer.viewing_as,
        "standing_key": _standing(viewer),
        "is_host": viewer.host is not None,
        "owns": viewer.owns,
        "runs_clock": viewer.runs_clock,
        "host_offer": host_offer(viewer),
        "may_join": viewer.host is None or may_play(viewer.table, viewer.host),
        "hosts": [str(host.user) for host in viewer.table.hosts],
        "tabs": _tabs(viewer, rooms),
    }
    context |= _signup(viewer) if game.in_signup else _play(viewer, rooms)
    return context | {"table_button": _table_button(viewer, context)}


def is_chat(table: Table) -> bool:
    """Its days are so short that its thread is read and written as a chat."""
    return table.game.turbo or (not table.game.in_signup and has_short_days(table.house))


def _table_button(viewer: Viewer, context: dict[str, Any]) -> str:
    """What the button that opens the table says, on a phone."""
    if viewer.game.in_signup:
        barred = context["my_signup"] or context["is_spoiled"] or viewer.game.queued_at
        return "Join" if context["may_join"] and not barred else "Players"
    if (todo := context["todo"]) and todo.urgent:
        return str(todo.text)
    dead = viewer.player and not viewer.player.alive
    if dead and viewer.game.running and not context["vote_form"]:
        return "You are dead"
    return "Votes" if viewer.view.tally else "Orders" if context["action_forms"] else "Players"


def _standing(viewer: Viewer) -> str:
    """Whose page it is. Its frame is drawn for them, so an open page reloads when this changes."""
    seat = viewer.player.seat if viewer.player else ""
    return f"viewing{seat}" if viewer.viewing_as else f"seat{seat}" if viewer.player else ""


def visible_deadlines(viewer: Viewer) -> dict[str, datetime]:
    return {
        row.clock: row.due_at
        for row in deadlines_of(viewer.game.pk)
        if row.clock in viewer.view.clocks
    }


def _signup(viewer: Viewer) -> dict[str, Any]:
    signups = list(viewer.game.signups.select_related("user"))
    players = [signup for signup in signups if not signup.backup]
    partners = partners_by_signup(viewer.game)
    theirs = (s for s in signups if viewer.user in (s.user, *partners.get(s.pk, ())))
    mine = next(theirs, None)
    return {
        "mood": "signup",
        "commitment": commitment_of(viewer.game),
        "starts_at": starts_at(viewer.game),
        "hydras_until": waits_for_hydras_until(viewer.game),
        "place_in_line": place_of(viewer.game),
        "is_spoiled": bool(viewer.user and viewer.game.spoiled.filter(user=viewer.user).exists()),
        "my_application": own_application(viewer),
        "signed_up": players,
        "backups": [signup for signup in signups if signup.backup],
        "spectators": list(viewer.game.spectators.select_related("user")),
        "free_seats": viewer.game.seats - len(players),
        "players_short": viewer.game.players_short(len(players)),
        "my_signup": mine,
        "in_hydra": mine is not None and mine.pk in partners,
        "lineup": [(signup, partners.get(signup.pk)) for signup in players],
    }


def _play(viewer: Viewer, rooms: dict[str, OpenRoom]) -> dict[str, Any]:
    view, game = viewer.view, viewer.game
    deadlines = visible_deadlines(viewer)
    forms = [] if game.paused_at else your_move.action_forms(viewer, deadlines)
    seats = seat_rows(viewer, _worth_listing(viewer) if is_large(game) else None)
    claims, absences = latest_claims(viewer.table), standing_absences(viewer.table)
    return {
        "mood": "over" if view.ending else view.phase.kind,
        "phase": view.phase,
        "phases": viewer.phases,
        "deadlines": deadlines,
        "due_at": deadlines.get(PHASE_CLOCK),
        "led": not viewer.table.house.leaderless,
        "post_note": view.post_note,
        "allowance": allowance(viewer, deadlines.get(PHASE_CLOCK)),
        "may_be_away": may_be_away(viewer),
        "absences": absences,
        "my_absence": next((away for away in absences if away.player == viewer.player), None),
        "unconfirmed": [p.seat for p in unconfirmed(viewer.table)] if game.confirming else [],
        "thread_number": rooms[THREAD].last_number,
        "seats": [(seat, claims.get(seat.seat)) for seat in seats],
        "living": sum(player.alive for player in viewer.table.players),
        "attacks": attacks(viewer, deadlines.get(PHASE_CLOCK)),
        "todo": your_move.todo(viewer),
        "vote_form": None if game.paused_at else your_move.vote_form(viewer),
        "action_forms": forms,
        "unsent_is_random": viewer.table.house.unsent == "random",
        **tally_context(viewer),
    }


def _worth_listing(viewer: Viewer) -> list[int]:
    """Of a large table: the reader's own seat, and a few that are waiting for a player."""
    waiting = [p.seat for p in viewer.table.players if p.open_since and p.alive and not p.user_id]
    return [*([viewer.player.seat] if viewer.player else []), *waiting[:5]]


def _hydra_tabs(viewer: Viewer, rooms: dict[str, OpenRoom]) -> list[Tab]:
    """Their own chat; and a page for sign-ups, an invitation, or the chats of other hydras."""
    game, own = viewer.game, viewer.own_hydra_chat
    if not game.hydras:
        return []
    tabs = [Tab(own, "Hydra chat", rooms[own].url, rooms[own].unread, private=True)] if own else []
    chats = [room for key, room in rooms.items() if key.startswith(HYDRA) and key != own]
    invited = 0
    if viewer.user and not (viewer.player or viewer.sees_secrets or game.finished):
        invited = game.members.filter(user=viewer.user, standing="invited").count()
    count = invited + sum(room.unread for room in chats)
    tab = Tab("hydras", "Hydras", reverse("hydras", args=[game.slug]), count)
    return [*tabs, tab] if game.in_signup or chats or invited else tabs


def _tabs(viewer: Viewer, rooms: dict[str, OpenRoom]) -> list[Tab]:
    slug = viewer.game.slug
    main = rooms[viewer.main_room]
    tabs = [Tab(main.rule.key, main.rule.title, main.url, main.unread)]
    if viewer.player:
        tabs.append(Tab("role", "Role", reverse("role", args=[slug]), private=True))
    lines = [room for room in rooms.values() if room.rule.kind == "line"]
    if viewer.host:
        unread = 0 if viewer.player else sum(room.unread for room in lines)
        tabs.append(Tab("host", "Host panel", reverse("host", args=[slug]), unread, private=True))
    gallery = [
        Tab(route, title, reverse(route, args=[slug]), unread, route != "place")
        for route, title, unread in gallery_tabs(viewer, rooms)
    ]
    # Ahead of the rooms: the informed read so many that it would be off a phone's screen.
    tabs += [tab for tab in gallery if tab.key == "secrets"]
    for key, room in rooms.items():
        if key.startswith(HYDRA):
            continue
        if key == room.rule.latest:
            unread = sum(part.unread for part in rooms.values() if part.rule.latest == key)
            tabs.append(Tab(key, room.rule.title, room.url, unread, private=True))
        elif room.rule.kind == "chat" and not (room.rule.between or room.rule.latest):
            tabs.append(Tab(key, room.rule.title, room.url, room.unread, private=True))
        elif viewer.player and key == line_key(viewer.player.seat):
            tabs.append(
                Tab(
                    key,
                    "Host" if room.rule.open else room.rule.title,
                    room.url,
                    room.unread,
                    private=True,
                )
            )
    tabs += _hydra_tabs(viewer, rooms)
    tabs += [tab for tab in gallery if tab.key != "secrets"]
    if has_review_tab(viewer):
        tabs.append(Tab("review", "Review", reverse("review", args=[slug]), private=True))
    if may_leave_orders(viewer):
        url = reverse("advance_orders", args=[slug])
        tabs.append(Tab("advance", "Advance orders", url, private=True))
    if viewer.game.finished:
        tabs.append(Tab("story", "Story", reverse("story", args=[slug])))
    if not viewer.game.in_signup:
        tabs.append(Tab("reread", "Reread", reverse("find", args=[slug])))
    return [*tabs, Tab("rules", "Rules", reverse("rules", args=[slug]))]
