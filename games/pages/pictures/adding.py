"""Adding a picture to what is being written. It posts nothing: it gives the text that shows it."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from games.access import Viewer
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
        if not (viewer.user and is_a_writer(viewer, key)):
            raise PictureError(viewer.why_cannot_post(key))
        if (data := sent_picture(request)) is None:
            raise PictureError("Choose a picture first.")
        picture = store.keep_for_room(viewer.user, viewer.game, key, data)
    except PictureError as refusal:
        if from_script(request):
            return JsonResponse({"error": str(refusal)}, status=NOT_ACCEPTED)
        answer: dict[str, Any] = {"error": str(refusal), "alt": alt, "adding_picture": True}
        return hand_back(request, viewer, key, answer, NOT_ACCEPTED)
    line = drawing.typed(picture, alt)
    if from_script(request):
        return JsonResponse({"text": line})
    text = request.POST.get("text", "")
    if str(picture.pk) not in text:
        text = f"{text.rstrip()}\n\n{line}\n".lstrip()
    answer = {
        "text": text,
        "notes": ["The picture is at the end of your text. Nothing has been posted yet."],
        "preview": drawing.html(drawing.shown(picture, alt)),
    }
    return hand_back(request, viewer, key, answer)
