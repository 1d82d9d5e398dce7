"""How large a picture may be. Each limit is above what a phone's camera makes."""

MB = 1024 * 1024
MOST_BYTES = 40 * MB
# With the rest of its form.
MOST_BODY = MOST_BYTES + 2 * MB
MOST_PIXELS = 70_000_000
# An ordinary JPEG can be shrunk as it is read, so even a 200-megapixel camera's is cheap.
MOST_JPEG_PIXELS = 210_000_000
MOST_FRAMES = 300
MOST_PIXELS_IN_ALL_FRAMES = 300_000_000
MOST_BYTES_STORED = 8 * MB
MOST_IN_A_POST = 20
LONGEST_ALT = 300

TOO_MANY_BYTES = f"That file is over {MOST_BYTES // MB} MB, which is the most for a picture."
# A file input's attributes. By them pictures.js refuses a file that is too large before it is sent.
CHOOSER = {
    "accept": "image/*,.heic,.heif,.avif",
    "data-most": str(MOST_BYTES),
    "data-too-large": TOO_MANY_BYTES,
}


class PictureError(Exception):
    """Nothing was stored. The message is for whoever sent the picture."""
