from collections.abc import Callable
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import capfirst
from django.views.decorators.cache import never_cache

from games.core.refusals import RefusedError
from games.models import Game
from games.practice.forms import SetupForm
from games.practice.models import OddsRun
from mafiasite.accounts.models import User
from rules_engine import UnplayableError

MOST_FAULTS = 20


def private(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    return never_cache(login_required(view))


def user_of(request: HttpRequest) -> User:
    """In a `private` view."""
    return cast(User, request.user)


def welcome(request: HttpRequest, *, watching: bool) -> None:
    """The first screen shows a deadline days away, and on a phone none of the practice buttons."""
    first = "" if watching else "Your card is under Role. "
    messages.info(request, f"{first}There is no need to wait for a deadline: press Move on.")


def start(form: SetupForm, action: Callable[[str], Game | OddsRun]) -> HttpResponse | None:
    """Goes to what the action makes of the setup's text, or puts on the form why it could not."""
    if form.is_valid():
        try:
            return redirect(action(form.cleaned_data["text"]))
        except UnplayableError as error:
            field = "source" if form.cleaned_data["source"].strip() else "setup"
            form.add_error(field, ValidationError([*map(capfirst, error.faults[:MOST_FAULTS])]))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return None
