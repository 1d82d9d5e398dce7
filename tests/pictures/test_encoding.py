"""What comes out of the encoder, for files as phones and programs make them."""

import random
from io import BytesIO
from pathlib import Path

import pytest
from PIL import ExifTags, Image, ImageCms, ImageSequence

from games.pictures import encoding, limits
from games.pictures.encoder import encode
from games.pictures.limits import PictureError
from tests.support.pictures import animation, plain_picture, saved

RED, BLUE = (255, 0, 0), (0, 0, 255)
HEIC = Path(__file__).with_name("sideways.heic").read_bytes()


def opened(data):
    return Image.open(BytesIO(data), formats=["WEBP"])


def is_near(pixel, colour):
    return all(abs(a - b) < 25 for a, b in zip(pixel, colour, strict=False))


def sideways(kind):
    """Red on the left as it is stored, and on top as it is meant to be seen."""
    if kind == "HEIC":
        return HEIC
    image, exif = Image.new("RGB", (128, 64), BLUE), Image.Exif()
    image.paste(RED, (0, 0, 64, 64))
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Snoop"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSMapDatum] = "Snoop"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    more = {"save_all": True, "append_images": [image]} if kind == "MPO" else {}
    return saved(image, kind, exif=exif, xmp=b"<x>Snoop</x>", icc_profile=profile, **more)


@pytest.mark.parametrize("kind", ["JPEG", "MPO", "PNG", "WEBP", "AVIF", "HEIC"])
def test_a_photo_is_turned_upright_and_keeps_only_its_pixels(kind):
    data = sideways(kind)
    assert b"Snoop" in data
    made = encode(data + b"Snoop" * (kind in ("JPEG", "PNG")), "whole")
    image = opened(made.small)
    assert (made.width, made.height, made.animated) == (*image.size, False) == (64, 128, False)
    assert is_near(image.getpixel((32, 20)), RED)
    assert is_near(image.getpixel((32, 110)), BLUE)
    assert not any(mark in made.small for mark in (b"Snoop", b"EXIF", b"XMP ", b"ICCP"))


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("CMYK", (9, 9), (0, 255, 255, 0)), "JPEG", RED),
        (Image.new("L", (9, 9), 128), "JPEG", (128, 128, 128)),
        (Image.new("I;16", (9, 9), 32768), "PNG", (128, 128, 128)),
        (Image.new("1", (9, 9), 1), "PNG", (255, 255, 255)),
        (Image.new("RGB", (9, 9), BLUE).quantize(), "GIF", BLUE),
        (Image.new("RGBA", (9, 9), (*RED, 128)), "PNG", (*RED, 128)),
    ],
)
def test_colours_and_transparency_survive(image, kind, colour):
    pixel = opened(encode(saved(image, kind), "whole").small).getpixel((4, 4))
    assert len(pixel) == len(colour)
    assert is_near(pixel, colour)


def test_a_broken_colour_profile_or_exif_block_is_ignored():
    data = saved(Image.new("RGB", (9, 9), RED), "JPEG", icc_profile=b"no", exif=b"Exif\0\0no")
    assert is_near(opened(encode(data, "whole").small).getpixel((4, 4)), RED)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "AVIF"])
def test_an_animation_keeps_its_frames_and_their_pace(kind):
    made = encode(animation(size=(960, 100), kind=kind, loop=0), "whole")
    moving = opened(made.full)
    paces = [frame.copy().info["duration"] for frame in ImageSequence.Iterator(moving)]
    assert (made.animated, moving.size, paces, moving.info["loop"]) == (
        True,
        (480, 50),
        [70] * 3,
        0,
    )
    assert opened(made.small).n_frames == 1


def test_a_large_picture_has_two_copies_and_a_long_screenshot_stays_wide():
    made = encode(plain_picture(size=(600, 4000), kind="JPEG"), "whole")
    assert (opened(made.small).size, opened(made.full).size) == ((144, 960), (600, 4000))


def test_an_avatar_is_square_and_still():
    made = encode(animation(), "square")
    assert (opened(made.small).size, made.animated, made.full) == ((192, 192), False, b"")


def claiming(width, height):
    """A small JPEG whose header claims another size."""
    data = saved(Image.new("RGB", (16, 16)), "JPEG", progressive=True)
    at = data.index(b"\xff\xc2") + 5
    return data[:at] + height.to_bytes(2) + width.to_bytes(2) + data[at + 4 :]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "It takes JPEG, PNG"),
        (plain_picture(kind="TIFF"), "It takes JPEG, PNG"),
        (sideways("JPEG")[:-90], "damaged or incomplete"),
        (claiming(9000, 9000), "9,000 by 9,000 pixels, and the most is 70 megapixels"),
        (claiming(60000, 60000), "far too many pixels"),
        (animation(301, (2, 2)), "301 frames, and the most is 300"),
    ],
    ids=["svg", "tiff", "cut short", "pixels", "bomb", "frames"],
)
def test_a_refusal_names_its_cause(data, words):
    with pytest.raises(PictureError, match=words):
        encode(data, "whole")


def test_the_pixels_of_all_frames_count_together(monkeypatch):
    monkeypatch.setattr(limits, "MOST_PIXELS_IN_ALL_FRAMES", 3 * 40 * 30)
    assert encode(animation(3), "whole").animated
    with pytest.raises(PictureError, match="4 frames of 40 by 30"):
        encode(animation(4), "whole")


@pytest.mark.filterwarnings("ignore")
def test_a_damaged_file_is_encoded_or_refused():
    chance, outcomes = random.Random(1), set()
    files = [*map(sideways, ["JPEG", "PNG", "WEBP", "AVIF", "HEIC"]), animation()]
    for data in [*files, animation(kind="PNG")] * 15:
        at = chance.randrange(len(data))
        damaged = chance.choice([data[:at], data[:at] + b"\x07" + data[at + 1 :]])
        try:
            outcomes.add(opened(encode(damaged, "whole").small).format)
        except PictureError:
            outcomes.add("refused")
    assert outcomes == {"WEBP", "refused"}


def test_the_encoders_own_process_gives_the_same_answers(monkeypatch):
    assert encoding.encode_apart(animation(), "whole") == encode(animation(), "whole")
    with pytest.raises(PictureError, match="not a picture"):
        encoding.encode_apart(b"words", "whole")
    monkeypatch.setattr(encoding, "SECONDS", 0)
    with pytest.raises(PictureError, match="too long"):
        encoding.encode_apart(HEIC, "whole")
