"""How a page says "too fast" without losing what was typed."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render

from mafiasite.limits import TooFastError


class TooFastMiddleware:
    """Only its hook does anything, and Django calls that only after an exception."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, TooFastError):
            return None
        if "HX-Request" in request.headers:
            return error.mark(HttpResponse(str(error), content_type="text/plain; charset=utf-8"))
        sent = [
            (name, value)
            for name, values in request.POST.lists()
            for value in values
            if name != "csrfmiddlewaretoken" and "password" not in name
        ]
        sent.append(("csrfmiddlewaretoken", get_token(request)))
        context = {"refusal": str(error), "sent": sent, "here": request.get_full_path()}
        return error.mark(render(request, "429.html", context))
