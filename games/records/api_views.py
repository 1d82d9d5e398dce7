"""HTTP for the API: its replies, its errors and its reference."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_safe
from pydantic import ValidationError

from games.records import shapes
from games.records.api import Endpoint, NotFoundError
from games.records.openapi import document
from games.records.reference import reference_context
from games.records.views import site_of
from games.snapshot import snapshot
from mafiasite import limits


# Nothing here writes. Without the exemption a POST would get the CSRF page rather than JSON.
@csrf_exempt
@never_cache
def answer(request: HttpRequest, endpoint: Endpoint, **path: str) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        return _read_only()
    try:
        # By address, since the API never asks who is logged in.
        limits.spend("api", limits.address_of(request))
        query = endpoint.query.model_validate(request.GET.dict())
    except limits.TooFastError as error:
        return error.mark(_error(limits.TOO_MANY, "too_many_requests", str(error)))
    except ValidationError as invalid:
        faults = (f"{fault['loc'][0]}: {fault['msg']}." for fault in invalid.errors())
        return _error(400, "bad_parameter", " ".join(faults))
    try:
        with snapshot():
            return _reply(endpoint.answer(site_of(request), query, **path))
    except NotFoundError as missing:
        return _error(404, "not_found", str(missing))


@csrf_exempt
def openapi(request: HttpRequest) -> HttpResponse:
    return JsonResponse(document()) if request.method in ("GET", "HEAD") else _read_only()


@csrf_exempt
def unknown(request: HttpRequest) -> HttpResponse:
    return _error(404, "not_found", "There is no such endpoint. They are listed at /api/.")


@require_safe
def reference(request: HttpRequest) -> HttpResponse:
    return render(request, "records/api.html", {"site": site_of(request), **reference_context()})


def _reply(shape: shapes.Shape, status: int = 200) -> HttpResponse:
    return HttpResponse(shape.model_dump_json(), content_type="application/json", status=status)


def _error(status: int, code: str, message: str) -> HttpResponse:
    return _reply(shapes.ErrorReply(error=shapes.Error(code=code, message=message)), status)


def _read_only() -> HttpResponse:
    response = _error(405, "method_not_allowed", "This API is read-only. Use GET.")
    response["Allow"] = "GET, HEAD"
    return response
