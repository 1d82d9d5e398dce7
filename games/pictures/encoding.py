"""Has a picture encoded by a process of its own.

A decoder that crashes, hangs or takes much memory then costs the site nothing, and the work never
holds the interpreter that counts votes.
"""

import json
import logging
import os
import subprocess
import sys
from dataclasses import dataclass
from typing import Literal

from games.pictures.limits import PictureError

# "square" and "wide" are cropped to fit, and never move. Nor do the site's "logo" and its "icon",
# which alone is PNG.
Shape = Literal["whole", "square", "wide", "logo", "icon"]
SECONDS = 45

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Encoded:
    width: int
    height: int
    animated: bool
    small: bytes
    full: bytes


def encode_apart(data: bytes, shape: Shape) -> Encoded:
    try:
        done = subprocess.run(  # noqa: S603
            [sys.executable, "-P", "-m", "games.pictures.encoder", shape],
            input=data,
            capture_output=True,
            # It has no use for the site's keys and passwords.
            env={"PYTHONPATH": os.pathsep.join(sys.path)},
            timeout=SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise PictureError("That picture took too long to prepare. Send a smaller one.") from None
    except subprocess.CalledProcessError as failure:
        logger.warning("The picture encoder ended with status %s.", failure.returncode)
        raise PictureError("That picture could not be read. Try another copy.") from None
    line, _, copies = done.stdout.partition(b"\n")
    head = json.loads(line)
    if "refusal" in head:
        raise PictureError(head["refusal"])
    (width, height), cut = head["size"], head["cut"]
    return Encoded(width, height, head["animated"], copies[:cut], copies[cut:])
