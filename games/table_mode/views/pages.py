"""The pages beside the next screen. One that no longer applies leads back to it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

import rules_engine as engine
from games.pages.frame.base import number_in
from games.table_mode import day, reports
from games.table_mode.board import board as board_rows
from games.table_mode.tabletop import Tabletop
from games.table_mode.views.base import page, slug, table_view, target_tiles
from rules_engine.ballots import votes_off_ballot, wagons
from rules_engine.day.voters import is_deciding
from rules_engine.day.weights import shown_weights
from rules_engine.game.votings import VOTINGS


@table_view
def board(request: HttpRequest, table: Tabletop) -> HttpResponse:
    if table.place.stage != "play":
        return redirect(table.game)
    unseen = engine.view(table.state, engine.Onlooker.HOST).unseen
    return page(request, table, "board", board=board_rows(table), unseen=unseen)


@table_view
def timeline(request: HttpRequest, table: Tabletop) -> HttpResponse:
    if table.place.stage != "play":
        return redirect(table.game)
    over = bool(table.state.ending)
    seats = table.state.living if day.may_remove(table) else []
    leavers = [(seat, table.names[seat]) for seat in seats]
    phases = reports.timeline(table)
    return page(request, table, "timeline", phases=phases, over=over, leavers=leavers)


@table_view
def vote(request: HttpRequest, table: Tabletop) -> HttpResponse:
    if not day.is_counting(table):
        return redirect(table.game)
    state, hands, ballots = table.state, table.place.hands, day.ballots(table)
    votes = [*votes_off_ballot(state), *hands.items()]
    counts = {wagon.target: wagon.weight for wagon in wagons(votes, shown_weights(state))}
    return page(
        request,
        table,
        "vote",
        tally=engine.view(state, engine.Onlooker.HOST).tally,
        note=VOTINGS[state.voting].note,
        needs_majority=state.house.at_deadline == "nobody" and is_deciding(state),
        candidates=[
            (slug(seat), table.narrator.candidate(seat), counts.get(seat, 0))
            for seat in day.candidates(ballots)
        ],
        counted=len(hands),
        voters=len(ballots),
    )


@table_view
def hands(request: HttpRequest, table: Tabletop, candidate: str) -> HttpResponse:
    ballots = day.ballots(table) if day.is_counting(table) else {}
    standing = {slug(seat): seat for seat in day.candidates(ballots)}
    if candidate not in standing:
        return redirect(table.game)
    target, raised, name = standing[candidate], table.place.hands, table.narrator.candidate
    voters = [
        {
            "seat": seat,
            "name": name(seat),
            "raised": seat in raised and raised[seat] == target,
            "elsewhere": name(raised[seat]) if raised.get(seat, target) != target else "",
        }
        for seat, ballot in ballots.items()
        if target in ballot.candidates
    ]
    return page(request, table, "hands", target=candidate, name=name(target), voters=voters)


@table_view
def ability(request: HttpRequest, table: Tabletop, ability_id: str) -> HttpResponse:
    users = day.abilities(table).get(ability_id) if day.is_open(table) else None
    if not users:
        return redirect(table.game)
    seat, names = number_in(request.GET.get("seat")), table.names
    if seat is None or seat not in users:
        offer, seats = next(iter(users.values())), [(user, names[user]) for user in users]
        return page(request, table, "ability_user", offer=offer, users=seats)
    targets = target_tiles(table, users[seat].targets)
    return page(
        request, table, "ability", offer=users[seat], seat=seat, name=names[seat], targets=targets
    )
