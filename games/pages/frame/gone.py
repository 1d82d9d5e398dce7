"""A second tap on Delete finds nothing to delete, which is what was wanted."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

View = Callable[..., HttpResponse]


def if_gone(home: str, message: str) -> Callable[[View], View]:
    """For the form that its owner was shown, which sends `mine`.

    The answer is the same for what is someone else's, so it tells nobody what exists.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def wrapper(request: HttpRequest, **kwargs: Any) -> HttpResponse:
            try:
                return view(request, **kwargs)
            except Http404:
                if not (request.user.is_authenticated and "mine" in request.POST):
                    raise
                messages.info(request, message)
                return redirect(home)

        return wrapper

    return decorate
