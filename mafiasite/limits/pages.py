"""How a page says "too fast" without losing what was typed."""

from collections.abc import Callable
from typing import Any, cast

from django.forms.utils import ErrorDict
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render

from mafiasite import limits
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


class LimitedFormView:
    """Mixed into a form view. It refuses in the form itself, unchecked: checking is the cost."""

    limit: str
    get_form: Callable[..., Any]
    form_invalid: Callable[..., HttpResponse]

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            limits.spend(self.limit, request)
            return cast("HttpResponse", cast("Any", super()).post(request, *args, **kwargs))
        except TooFastError as error:
            form = self.get_form()
            form._errors, form.cleaned_data = ErrorDict(renderer=form.renderer), {}
            form.add_error(None, str(error))
            return error.mark(self.form_invalid(form))
