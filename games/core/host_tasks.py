"""Something that waits on a host. Each subject lists its own, and the dashboard gathers them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class HostTask:
    text: str
    # Where the host can deal with it, and the words on that link.
    url: str
    link: str
    urgent: bool = False
