"""Colours, alignment and headings, as classes of prose.css.

Any colour becomes the nearest of a few that each theme shades for itself. Sizes, fonts and
backgrounds have no class, since they could make words unreadable or look like a counted vote.
"""

from colorsys import rgb_to_hls
from functools import lru_cache

from PIL import ImageColor

from . import tags

# Each reaches up to this many degrees round the colour wheel.
_HUES = {"red": 15, "orange": 42, "gold": 70, "green": 160, "teal": 195, "blue": 255}
_HUES |= {"purple": 305, "pink": 345}
# Black and white are unreadable in one theme each, so they are the ink of the text around them.
_NO_COLOUR = "ink-plain"
INKS = {f"ink-{name}" for name in (*_HUES, "grey")} | {_NO_COLOUR}
_SIDES = {"left": "left", "center": "center", "centre": "center", "right": "right"}
ALIGNMENTS = {f"align-{side}" for side in _SIDES.values()}
HEADINGS = {"heading", "heading-2", "heading-3"}


def of_tag(name: str, argument: str) -> str:
    """Empty if the tag changes nothing here."""
    name, value = name.lower(), tags.unquote(tags.value(argument)).lower()
    if name in ("color", "colour"):
        return _ink(value[:40])
    if side := _SIDES.get(value if name == "align" else name):
        return f"align-{side}"
    if name in ("heading", "h1", "h2", "h3"):
        level = value if name == "heading" else name[1]
        return heading(int(level) if level in ("2", "3") else 1)
    return ""


def heading(level: int) -> str:
    return "heading" if level == 1 else f"heading-{min(level, 3)}"


def kind(look: str) -> str:
    """Words have one look of each kind: "ink", "align" or "heading"."""
    return look.partition("-")[0]


@lru_cache(maxsize=1024)
def _ink(colour: str) -> str:
    for spelling in (colour, f"#{colour}"):
        try:
            red, green, blue = (min(part, 255) / 255 for part in ImageColor.getrgb(spelling)[:3])
        except ValueError:
            continue
        hue, lightness, saturation = rgb_to_hls(red, green, blue)
        if not 0.1 < lightness < 0.93:
            return _NO_COLOUR
        if saturation < 0.15:
            return "ink-grey"
        if colour in ("pink", "lightpink"):  # By their hue, these are pale reds.
            return "ink-pink"
        return "ink-" + next((name for name, end in _HUES.items() if hue * 360 < end), "red")
    return ""
