"""Cartoon avatars for the demo's people, each made from a number."""

from io import BytesIO

from django.conf import settings
from django.utils import timezone
from PIL import Image, ImageDraw

from games.models import Picture
from games.pictures import store
from games.pictures.encoder import encode
from mafiasite.accounts.models import User

SKINS = ("#f6d3b3", "#c68a5c", "#eab98f", "#94603c")
HAIR = ("#2e2320", "#b5502a", "#e8e2d8", "#5d3d26", "#d9a93f")
INK = "#241a17"


def give_face(user: User, number: int) -> None:
    if settings.PICTURES_MB:
        # Our own drawing is safe to encode here, which saves starting a process for each.
        fresh = store.Fresh(Picture.Use.AVATAR, "", encode(_draw(number), "square"))
        user.avatar, user.face_at = store.keep(user, fresh).pk, timezone.now()
        user.save(update_fields=["avatar", "face_at"])


def _draw(number: int) -> bytes:
    hue, hair = number * 137 % 360, HAIR[number % len(HAIR)]
    coat = f"hsl({(hue + 180) % 360}, 40%, 32%)"
    image = Image.new("RGB", (200, 200), f"hsl({hue}, 50%, 72%)")
    pen = ImageDraw.Draw(image)
    pen.ellipse((25, 155, 175, 270), coat)
    pen.rounded_rectangle((42, 30, 158, 165 if number % 2 else 115), 45, hair)
    pen.ellipse((52, 52, 148, 165), SKINS[number % len(SKINS)])
    pen.chord((50, 38, 150, 122), 180, 360, hair)
    pen.arc((80, 115, 120, 145), 25, 155, INK, 5)
    for x in (80, 120):
        pen.circle((x, 106), 6, INK)
        if number % 3 == 1:  # Spectacles.
            pen.circle((x, 106), 19, outline=INK, width=4)
    if number % 3 == 0:  # A hat.
        pen.rounded_rectangle((55, 18, 145, 72), 16, coat)
        pen.rounded_rectangle((26, 62, 174, 78), 8, coat)
    file = BytesIO()
    image.save(file, "PNG", compress_level=0)
    return file.getvalue()
