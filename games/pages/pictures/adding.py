"""Adding a picture to what is being written. It posts nothing: it gives the text that shows it."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from games.access import Viewer
from games.models import Picture
from games.pages.frame.base import NOT_ACCEPTED, game_view
from games.pages.frame.sent import from_script
from games.pages.pictures.sent import sent_picture
from games.pages.thread.composer import hand_back, is_a_writer
from games.pictures import drawing, store
from games.pictures.limits import PictureError


@require_POST
@game_view
def add(request: HttpRequest, viewer: Viewer, key: str) -> HttpResponse:
    alt = request.POST.get("alt", "")
    try:
        picture = take(request, viewer, key)
    except PictureError as refusal:
        if from_script(request):
            return JsonResponse({"error": str(refusal)}, status=NOT_ACCEPTED)
        answer: dict[str, Any] = {"error": str(refusal), "alt": alt, "adding_picture": True}
        return hand_back(request, viewer, key, answer, NOT_ACCEPTED)
    if from_script(request):
        return JsonResponse({"text": drawing.typed(picture, alt)})
    answer = {
        "text": with_line(request.POST.get("text", ""), picture, alt),
        "notes": ["The picture is at the end of your text. Nothing has been posted yet."],
        "preview": drawing.html(drawing.shown(picture, alt)),
    }
    return hand_back(request, viewer, key, answer)


def take(request: HttpRequest, viewer: Viewer, key: str) -> Picture:
    """Stores the form's file for that room. Raises `PictureError`."""
    if not (viewer.user and is_a_writer(viewer, key)):
        raise PictureError(viewer.why_cannot_post(key))
    if (data := sent_picture(request)) is None:
        raise PictureError("Choose a picture first.")
    return store.keep_for_room(viewer.user, viewer.game, key, data)


def with_line(text: str, picture: Picture, alt: str) -> str:
    if str(picture.pk) in text:
        return text
    return f"{text.rstrip()}\n\n{drawing.typed(picture, alt)}\n".lstrip()
