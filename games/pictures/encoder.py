"""Turns a file into fresh WebP, upright and with nothing kept but its pixels.

The site runs this as a program, through `games.pictures.encoding`. It reads a file on standard
input, and writes a line of JSON followed by the small copy and the full one.
"""

import json
import os
import sys
from contextlib import suppress
from io import BytesIO
from math import sqrt

from pi_heif.as_plugin import register_heif_opener
from PIL import ExifTags, Image, ImageCms, ImageOps, ImageSequence, UnidentifiedImageError

from games.pictures import limits
from games.pictures.encoding import Encoded, Shape
from games.pictures.limits import PictureError

FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
# The further frames of a JPEG or a HEIC are depth maps and the like.
MAY_MOVE = ("GIF", "PNG", "WEBP", "AVIF")
CROPS = {"square": (192, 192), "wide": (1600, 400)}
SMALL = (960, 960)
MOVING = (480, 480)
LOGO = (256, 64)
# A phone may cut an icon to a circle, so the logo keeps to its middle.
ICON, IN_ICON, ICON_GROUND = (512, 512), (320, 320), "#141215"
FAVICON = (48, 48)
# An area, so that a long screenshot stays readable.
FULL_PIXELS = 5_000_000
LONGEST_WEBP_SIDE = 16_383

register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
Image.MAX_IMAGE_PIXELS = limits.MOST_JPEG_PIXELS


def encode(data: bytes, shape: Shape) -> Encoded:
    try:
        with Image.open(BytesIO(data), formats=FORMATS) as image:
            _check_pixels(image)
            moves = image.format in MAY_MOVE and getattr(image, "is_animated", False)
            return _moving(image) if moves and shape == "whole" else _still(image, shape)
    except UnidentifiedImageError:
        raise PictureError(
            "That file is not a picture that this site can read. "
            "It takes JPEG, PNG, GIF, WebP, HEIC and AVIF."
        ) from None
    except Image.DecompressionBombError:
        raise PictureError("That picture has far too many pixels. Send a smaller copy.") from None
    except PictureError:
        raise
    except Exception:  # Decoders raise errors of every kind for a damaged file.
        raise PictureError("That picture is damaged or incomplete. Try another copy.") from None


def _check_pixels(image: Image.Image) -> None:
    shrinks = image.format in ("JPEG", "MPO") and not image.info.get("progressive")
    most = limits.MOST_JPEG_PIXELS if shrinks else limits.MOST_PIXELS
    if image.width * image.height > most:
        raise PictureError(
            f"That picture is {image.width:,} by {image.height:,} pixels, and the most is "
            f"{most // 1_000_000} megapixels. Send a smaller copy."
        )


def _still(image: Image.Image, shape: Shape) -> Encoded:
    scale = min(
        1, sqrt(FULL_PIXELS / (image.width * image.height)), LONGEST_WEBP_SIDE / max(image.size)
    )
    size = (max(1, int(image.width * scale)), max(1, int(image.height * scale)))
    image.draft(None, size)
    full = _bare(image, size)
    if shape == "icon":
        return _icons(full.convert("RGBA"))
    if shape == "logo":
        full.thumbnail(LOGO)
    if shape in CROPS:
        small = ImageOps.fit(full, CROPS[shape])
        return Encoded(*small.size, animated=False, small=_webp(small), full=b"")
    small = full.copy()
    small.thumbnail(SMALL)
    larger = b"" if small.size == full.size else _webp(full)
    return Encoded(*small.size, animated=False, small=_webp(small), full=larger)


def _icons(logo: Image.Image) -> Encoded:
    """The small copy is for a browser's tab, and the full one for a Home Screen."""
    small = _centred(logo, FAVICON, Image.new("RGBA", FAVICON, ICON_GROUND))
    full = _centred(logo, IN_ICON, Image.new("RGBA", ICON, ICON_GROUND))
    return Encoded(*FAVICON, animated=False, small=small, full=full)


def _centred(logo: Image.Image, within: tuple[int, int], ground: Image.Image) -> bytes:
    scale = within[0] / max(logo.size)
    size = (max(1, round(logo.width * scale)), max(1, round(logo.height * scale)))
    corner = ((ground.width - size[0]) // 2, (ground.height - size[1]) // 2)
    ground.alpha_composite(logo.resize(size, Image.Resampling.LANCZOS), corner)
    out = BytesIO()
    ground.convert("RGB").save(out, "PNG")
    return out.getvalue()


def _moving(image: Image.Image) -> Encoded:
    count = getattr(image, "n_frames", 1)
    if count > limits.MOST_FRAMES:
        raise PictureError(
            f"That animation has {count:,} frames, and the most is {limits.MOST_FRAMES}."
        )
    frames: list[Image.Image] = []
    durations: list[int] = []
    for frame in ImageSequence.Iterator(image):
        # At every frame, since a later one can enlarge a GIF.
        _check_pixels(frame)
        if count * frame.width * frame.height > limits.MOST_PIXELS_IN_ALL_FRAMES:
            raise PictureError(
                f"That animation has {count} frames of {frame.width:,} by {frame.height:,} pixels, "
                f"and the most is {limits.MOST_PIXELS_IN_ALL_FRAMES // 1_000_000} megapixels in "
                "all. Send a smaller or shorter one."
            )
        if not frames:
            scale = min(1, MOVING[0] / max(frame.size))
            size = (max(1, round(frame.width * scale)), max(1, round(frame.height * scale)))
        frames.append(_bare(frame, size))
        # Browsers play a frame with next to no delay for a tenth of a second.
        duration = round(frame.info.get("duration", 0))
        durations.append(duration if duration > 10 else 100)
    first, *rest = frames
    # A GIF that names no number of loops plays once.
    loop = image.info.get("loop", 1 if image.format == "GIF" else 0)
    full = _webp(first, save_all=True, append_images=rest, duration=durations, loop=loop)
    return Encoded(*first.size, animated=True, small=_webp(first), full=full)


def _bare(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """A copy of that size, then turned upright, in sRGB and with no metadata."""
    image.load()
    orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
    profile = image.info.get("icc_profile")
    if image.mode.startswith("I"):  # Sixteen bits of grey, which `convert` would clip to white.
        image = image.point(lambda level: level / 256).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode not in (mode, "CMYK"):
        image = image.convert(mode)
    image = image.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    if profile:
        with suppress(OSError, ImageCms.PyCMSError):  # A browser would ignore a bad profile too.
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            )
    bare = Image.frombytes(mode, size, image.convert(mode).tobytes())
    bare.getexif()[ExifTags.Base.Orientation] = orientation
    return ImageOps.exif_transpose(bare)


def _webp(image: Image.Image, **animation: object) -> bytes:
    out = BytesIO()
    image.save(out, "WEBP", quality=70 if animation else 82, method=2, **animation)
    if out.tell() > limits.MOST_BYTES_STORED:
        raise PictureError(
            f"That is still over {limits.MOST_BYTES_STORED // limits.MB} MB once it is compressed. "
            "Send a smaller or shorter one."
        )
    return out.getvalue()


def main(shape: Shape) -> None:
    os.nice(15)  # Votes and pages come first.
    try:
        made = encode(sys.stdin.buffer.read(), shape)
    except PictureError as refusal:
        print(json.dumps({"refusal": str(refusal)}))
        return
    head = {"size": [made.width, made.height], "animated": made.animated, "cut": len(made.small)}
    sys.stdout.buffer.write(f"{json.dumps(head)}\n".encode() + made.small + made.full)


if __name__ == "__main__":
    main(sys.argv[1])  # type: ignore[arg-type]
