"""How a page says "too fast" without losing what was typed."""

from typing import Any, cast

from django.forms.utils import ErrorDict
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from mafiasite.limits import TooFastError


class TooFastMiddleware(MiddlewareMixin):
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

    def count(self) -> None:
        """Spends the limits that come before the form is checked."""

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        view = cast("Any", super())
        try:
            self.count()
            return cast("HttpResponse", view.post(request, *args, **kwargs))
        except TooFastError as error:
            form = cast("Any", self).get_form()
            form._errors, form.cleaned_data = ErrorDict(renderer=form.renderer), {}
            form.add_error(None, str(error))
            return error.mark(cast("HttpResponse", view.form_invalid(form)))
