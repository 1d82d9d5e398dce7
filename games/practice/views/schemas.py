from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from rules_engine.cli import schemas


@require_safe
def schema(request: HttpRequest, kind: str) -> HttpResponse:
    if kind not in schemas.MODELS:
        raise Http404
    return JsonResponse(
        schemas.schema(kind),
        content_type="application/schema+json",
        json_dumps_params={"indent": 2},
        # Editors that run in a browser fetch it from their own origin.
        headers={"Access-Control-Allow-Origin": "*"},
    )
