"""Turns any accent colour into shades that can be read in both themes.

A shade keeps the colour's hue and saturation, and is made only as much darker or lighter as WCAG AA
asks.
"""

from colorsys import hls_to_rgb, rgb_to_hls

from django.template.loader import render_to_string

READABLE = 4.5
# From site.css: the darkest ground of the light theme, the lightest of the dark one, and the text
# of a filled button. A test compares the shades with every ground there.
LIGHT_GROUND, DARK_GROUND, ON_FILL = "#f3d68a", "#16403f", "#fffaf2"


def stylesheet(accent: str) -> str:
    return render_to_string("branding/accent.css", shades(accent))


def shades(accent: str) -> dict[str, str]:
    own = _hls(accent)[1]
    # No darker than this, or a button would be lost on a dark page.
    dark_fill = _readable(_shade(accent, max(own, 0.4)), ON_FILL)
    fill = _readable(accent, ON_FILL)
    soft, dark_soft = _shade(accent, 0.94, vivid=0.6), _shade(accent, 0.13, vivid=0.35)
    return {
        "text": _readable(accent, LIGHT_GROUND),
        "dark_text": _readable(_shade(accent, max(own, 0.6)), DARK_GROUND),
        "soft": soft,
        "dark_soft": dark_soft,
        "fill": fill,
        "dark_fill": dark_fill,
        "hover": _shade(fill, _hls(fill)[1] * 0.8),
        "dark_hover": _shade(dark_fill, _hls(dark_fill)[1] * 0.85),
    }


def _readable(colour: str, ground: str) -> str:
    """It ends at black or white, if not before."""
    lightness = _hls(colour)[1]
    step = -0.01 if _luminance(ground) > 0.5 else 0.01
    found = colour
    while (
        _contrast(found, ground) < READABLE or (_luminance(found) - _luminance(ground)) * step < 0
    ):
        lightness += step
        found = _shade(colour, lightness)
    return found


def _shade(colour: str, lightness: float, vivid: float = 1) -> str:
    """`vivid` is the most saturation that it keeps."""
    hue, _, saturation = _hls(colour)
    parts = hls_to_rgb(hue, min(1, max(0, lightness)), min(saturation, vivid))
    return "#" + bytes(round(part * 255) for part in parts).hex()


def _contrast(one: str, other: str) -> float:
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: str) -> float:
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4
        for part in _rgb(colour)
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def _hls(colour: str) -> tuple[float, float, float]:
    return rgb_to_hls(*_rgb(colour))


def _rgb(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:])]
