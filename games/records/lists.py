"""The standings, the members and the finished games."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import F, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.models import Game
from games.pages.frame.paging import Page, page_of
from games.records.models import Part, Record, Result
from games.records.ratings import SIDES
from games.snapshot import snapshot
from mafiasite import limits
from mafiasite.accounts.models import User
from mafiasite.accounts.names import name_key

PEOPLE_A_PAGE = 50
GAMES_A_PAGE = 25


class MemberSearch(forms.Form):
    q = forms.CharField(label="Name", required=False, max_length=80, widget=forms.SearchInput)


class GameSearch(forms.Form):
    q = forms.CharField(
        label="Title or setup", required=False, max_length=80, widget=forms.SearchInput
    )
    member = forms.CharField(label="Player or host", required=False, max_length=80)
    won = forms.ChoiceField(
        label="Won by",
        required=False,
        choices=[("", "Anyone"), ("town", "Town"), ("mafia", "Mafia"), ("third", "A third party")],
    )

    def clean_member(self) -> User | None:
        name = self.cleaned_data["member"]
        member = User.objects.named(name).first() if name else None
        if name and member is None:
            raise forms.ValidationError(f"Nobody on this site is called “{name}”.")
        return member


@require_safe
@never_cache
@snapshot()
def standings(request: HttpRequest) -> HttpResponse:
    side = next((side for side in SIDES if side == request.GET.get("side")), SIDES[0])
    rated = (
        Record.objects.filter(hides_ratings=False, user__is_active=True)
        .annotate(rating=F(f"{side}_rating"), games=F(f"{side}_played"), wins=F(f"{side}_won"))
        .exclude(rating=None)
    )
    ranked = rated.select_related("user").defer("roles").order_by("-rating", "user")
    page = page_of(request, ranked, PEOPLE_A_PAGE)
    context = {"side": side, "page": page, "placed": _placed(page, rated)}
    if isinstance(request.user, User):
        context["hides"] = Record.objects.filter(user=request.user, hides_ratings=True).exists()
        if own := rated.filter(user=request.user).first():
            context |= {"own": own, "own_place": _place_of(own, rated)}
    return render(request, "records/standings.html", context)


def _place_of(record: Any, rated: QuerySet[Any]) -> int:
    return rated.filter(rating__gt=record.rating).count() + 1


def _placed(page: Page, rated: QuerySet[Any]) -> list[tuple[int, Record]]:
    """Equal ratings share a place, even across two pages."""
    places = {page.rows[0].rating: _place_of(page.rows[0], rated)} if page.skipped else {}
    return [
        (places.setdefault(record.rating, place), record)
        for place, record in enumerate(page.rows, page.skipped + 1)
    ]


@require_POST
@login_required
def choose_ratings(request: HttpRequest) -> HttpResponse:
    limits.spend("account", request)
    hides = request.POST.get("ratings") != "show"
    user = cast("User", request.user)
    Record.objects.update_or_create(user=user, defaults={"hides_ratings": hides})
    messages.success(request, f"Your ratings are {'hidden' if hides else 'shown'}.")
    return redirect("standings")


@require_safe
@never_cache
@login_required
def members(request: HttpRequest) -> HttpResponse:
    """Not for visitors, since it names people who have never posted."""
    form = MemberSearch(request.GET)
    found = User.objects.filter(is_active=True).select_related("record").defer("record__roles")
    if not form.is_valid():
        found = found.none()
    elif wanted := name_key(form.cleaned_data["q"]):
        found = found.filter(username_key__contains=wanted)
    page = page_of(request, found.order_by("username_key"), PEOPLE_A_PAGE)
    return render(request, "records/members.html", {"form": form, "page": page})


@require_safe
@never_cache
@snapshot()
def finished_games(request: HttpRequest) -> HttpResponse:
    form = GameSearch(request.GET)
    found = _matching(**form.cleaned_data) if form.is_valid() else Result.objects.none()
    # Not by a join, which would read the game of every match before sorting them.
    games = Prefetch("game", Game.objects.only("slug", "title", "verdict"))
    results = found.prefetch_related(games).order_by("-finished_at", "-game")
    page = page_of(request, results, GAMES_A_PAGE)
    has_turbos = Result.objects.filter(setup_key=Result.TURBO).exists()
    context = {"form": form, "page": page, "has_turbos": has_turbos}
    return render(request, "records/finished.html", context)


def _matching(q: str, member: User | None, won: str) -> QuerySet[Result]:
    found = Result.objects.filter(winner_kind=won) if won else Result.objects.all()
    for word in name_key(q).split():
        found = found.filter(words__contains=word)
    if member:
        found = found.filter(pk__in=Part.objects.filter(user=member).values("result"))
    elif not q:
        # A week of turbos would bury a year of other games.
        found = found.exclude(setup_key=Result.TURBO)
    return found
