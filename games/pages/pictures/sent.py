"""The file that came with a form."""

from django.http import HttpRequest

from games.pictures.limits import MOST_BODY, TOO_MANY_BYTES, PictureError
from mafiasite import limits


def sent_picture(request: HttpRequest) -> bytes | None:
    """`mafiasite.uploads` cuts short a body that is too long, so the file may be missing."""
    declared = request.headers.get("Content-Length", "")
    if declared.isdecimal() and int(declared) > MOST_BODY:
        raise PictureError(TOO_MANY_BYTES)
    file = request.FILES.get("picture")
    if file is None:
        return None
    try:
        limits.spend("picture", request)
    except limits.TooFastError as refusal:
        raise PictureError(str(refusal)) from None
    data: bytes = file.read()
    return data
