"""Pictures made on the spot, and uploading them as a browser would."""

import re
from io import BytesIO
from unittest import mock

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from games.pictures import encoder, store
from tests.support.cast import client_for

SCRIPT = {"HX-Request": "true"}


def saved(image, kind="PNG", **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def plain_picture(colour="red", size=(40, 30), kind="PNG"):
    return saved(Image.new("RGB", size, colour), kind)


def animation(frames=3, size=(40, 30), kind="GIF", **options):
    first, *rest = (Image.new("RGB", size, (n * 80 % 256, n % 256, 0)) for n in range(frames))
    return saved(first, kind, save_all=True, append_images=rest, **{"duration": 70} | options)


def as_file(data=None):
    return SimpleUploadedFile("holiday.png", plain_picture() if data is None else data)


def in_this_process():
    """Starting the encoder's own takes a fifth of a second."""
    return mock.patch.object(store, "encode_apart", encoder.encode)


def upload(cast, name, room="thread", data=None, **fields):
    sent = {"picture": as_file(data), **fields}
    return client_for(name).post(f"{cast.url}rooms/{room}/picture/", sent, headers=SCRIPT)


def added(cast, name, room="thread", data=None, **fields):
    """The line that shows it, and its address."""
    line = upload(cast, name, room, data, **fields).json()["text"]
    return line, re.search(r"\((.*)\)$", line)[1]


def posted(cast, name, room="thread", data=None, **fields):
    line, url = added(cast, name, room, data, **fields)
    cast.say(name, line, room)
    return url


def give_art(cast, place, data=None, by="Gwen", **fields):
    return cast.send(by, "host/art/", place=place, picture=as_file(data), **fields)


def set_profile(name, data=None, **fields):
    return client_for(name).post("/profile/", {"picture": as_file(data), **fields}, follow=True)


def who_sees(url, *names):
    return [name for name in names if client_for(name).get(url).status_code == 200]
