"""How a form is known when it comes again, and how the scripts that send forms are answered."""

import hashlib
import json
import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from games.core.receipts import Filling

# These can differ between two tries of the same form.
_NOT_FILLED_IN = {"csrfmiddlewaretoken", "key", "next", "waited", "withdraws"}
MOST_WITHDRAWN = 20


def form_key(request: HttpRequest, place: str = "") -> str:
    """Empty if it has none. Nobody can use up, or ask after, another person's key."""
    key = request.POST.get("key")
    return _own(request, key, place) if key else ""


def filling_of(request: HttpRequest, *, replaces: bool = False) -> Filling:
    sent = sorted(item for item in request.POST.lists() if item[0] not in _NOT_FILLED_IN)
    earlier = request.POST.getlist("withdraws")[-MOST_WITHDRAWN:]
    typed = request.POST.get("waited", "")
    waited = timedelta(milliseconds=int(typed) if re.fullmatch("[0-9]{1,9}", typed) else 0)
    return Filling(_digest(sent), replaces, [_own(request, key) for key in earlier], waited)


def from_script(request: HttpRequest) -> bool:
    return "HX-Request" in request.headers


def for_script(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """A script is told where to go. If it were led there, it would use up the page's messages."""
    if from_script(request) and isinstance(response, HttpResponseRedirect):
        response.status_code = 200
        response["HX-Redirect"] = response.url
        del response["Location"]
    return response


def _own(request: HttpRequest, key: str, place: str = "") -> str:
    return _digest([request.user.pk, place or request.path, key])


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()
