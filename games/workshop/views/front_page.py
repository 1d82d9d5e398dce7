"""The workshop's front page, and bringing a file in."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from games.core.refusals import RefusedError
from games.models import Setup
from games.pages.frame.base import NOT_ACCEPTED
from games.practice.views.base import private, user_of
from games.workshop import edits, saving, visibility
from games.workshop.forms.basics import NewForm
from games.workshop.forms.files import ImportForm
from mafiasite import limits
from rules_engine import rulesets

SHARED_A_PAGE = 24
form_page = require_http_methods(["GET", "HEAD", "POST"])


@form_page
@private
def index(request: HttpRequest) -> HttpResponse:
    user, sent = user_of(request), request.method == "POST"
    form = NewForm(request.POST if sent else None)
    if form.is_valid():
        limits.spend("workshop", request)
        try:
            setup = edits.starter(form.cleaned_data["name"], form.cleaned_data["ruleset"])
            return redirect(saving.create(user, setup, form.cleaned_data["key"]))
        except RefusedError as refusal:
            form.refuse(refusal)
    query = request.GET.get("q", "").replace("\0", "").strip()[:80]
    shared = visibility.public().filter(
        Q(name__icontains=query) | Q(owner__username__icontains=query)
    )
    site = list(Setup.objects.filter(offered=True).defer("source"))
    shipped = [(b.name, [s for s in site if s.ruleset == b.id]) for b in rulesets().values()]
    usual = rulesets()[form.fields["ruleset"].initial].name
    context = {
        "form": form,
        "mine": user.setups.defer("source", "warnings"),
        "query": query,
        "shared": Paginator(shared, SHARED_A_PAGE).get_page(request.GET.get("page")),
        "shipped": sorted(shipped, key=lambda group: (group[0] != usual, len(group[1]))),
    }
    return render(request, "workshop/index.html", context, status=NOT_ACCEPTED if sent else 200)


@form_page
@private
def bring_in(request: HttpRequest) -> HttpResponse:
    sent = request.method == "POST"
    form = ImportForm(request.POST, request.FILES) if sent else ImportForm()
    if sent:
        limits.spend("workshop", request)
    if form.is_valid() and form.setup:
        try:
            saved = saving.create(user_of(request), form.setup, form.cleaned_data["key"])
        except RefusedError as refusal:
            form.refuse(refusal)
        else:
            messages.success(request, "It is imported. Only you can see it.")
            return redirect(saved)
    status = NOT_ACCEPTED if sent else 200
    return render(request, "workshop/import.html", {"form": form}, status=status)
