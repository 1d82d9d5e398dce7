"""The pages for a request that failed. They hand back what was sent."""

import sys
from typing import Any

from django.core.exceptions import BadRequest, SuspiciousOperation
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.http import escape_leading_slashes, url_has_allowed_host_and_scheme

RETRY_SECONDS = 5


def server_error(request: HttpRequest) -> HttpResponse:
    """It needs no database."""
    context = {"here": escape_leading_slashes(request.get_full_path()), **_form_again(request)}
    if not isinstance(sys.exc_info()[1], OperationalError | InterfaceError):
        return HttpResponse(render_to_string("500.html", context), status=500)
    page = render_to_string("503.html", context | {"reading": request.method == "GET"})
    return HttpResponse(page, status=503, headers={"Retry-After": str(RETRY_SECONDS)})


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """For a failed CSRF check. The words can be copied, but there is no form to send them with."""
    came_from = request.headers.get("Referer", "")
    context: dict[str, Any] = {}
    # Otherwise another site could put its own words on a page of ours.
    if url_has_allowed_host_and_scheme(came_from, {request.get_host()}):
        sent = _form_again(request).get("sent", ())
        # Keys, seats and choices are single words.
        typed = [value for name, value in sent if name == "text" or len(value.split()) > 1]
        context = {"came_from": came_from, "typed": list(filter(None, typed))}
    return render(request, "403_csrf.html", context, status=403)


def _form_again(request: HttpRequest) -> dict[str, Any]:
    """With the token and the key that it came with, so it is neither forged nor done twice."""
    try:
        fields = request.POST
    except (BadRequest, MultiPartParserError, SuspiciousOperation, UnreadablePostError):
        return {}
    if request.FILES or any("password" in name for name in fields):
        return {}
    sent = [(name, value) for name, values in fields.lists() for value in values]
    return {"sent": sent, "once_only": "key" in fields}
