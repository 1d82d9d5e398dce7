"""The site's name and look, which each process keeps so that no page pays a query for them.

The process that saves a change reads them again at once. Other web processes do so in the
background, and a Celery worker when a task first needs them.
"""

import logging
import threading
from contextlib import suppress
from typing import NamedTuple

from django.db import InterfaceError, OperationalError, transaction
from django.templatetags.static import static
from django.urls import reverse

from mafiasite.branding.models import STANDARD_ACCENT, STANDARD_NAME, Branding, Page
from mafiasite.repeating import repeat

logger = logging.getLogger(__name__)

REFRESH_SECONDS = 2


class PageLink(NamedTuple):
    title: str
    url: str
    in_menu: bool


class Brand(NamedTuple):
    name: str = STANDARD_NAME
    accent: str = STANDARD_ACCENT
    logo: str = ""
    welcome_html: str = ""
    announcement_html: str = ""
    pages: tuple[PageLink, ...] = ()

    @property
    def accent_url(self) -> str:
        """Empty for the standard colour, which site.css has."""
        return "" if self.accent == STANDARD_ACCENT else reverse("accent", args=[self.accent[1:]])

    @property
    def logo_url(self) -> str:
        return self._file("logo.webp", "favicon.svg")

    @property
    def favicon_url(self) -> str:
        return self._file("favicon.png", "favicon.svg")

    @property
    def icon_url(self) -> str:
        """A square PNG, for a Home Screen, a notification or a link's preview."""
        return self._file("icon.png", "icon-192.png")

    def _file(self, name: str, standard: str) -> str:
        return reverse("logo", args=[self.logo, name]) if self.logo else static(standard)


_held = Brand()
_expired = True
# Or a slow read from before a change could replace one from after it.
_reading = threading.Lock()


def site_name() -> str:
    """Plain text on one line, as staff typed it."""
    return brand().name


def brand() -> Brand:
    if _expired:
        refresh()
    return _held


def last_known() -> Brand:
    """For a page that must be drawn without the database."""
    return _held


def refresh() -> None:
    global _held, _expired  # noqa: PLW0603
    with _reading:
        row = Branding.objects.defer("welcome", "announcement").first() or Branding()
        linked = Page.objects.exclude(link=Page.Link.NOWHERE).only("title", "slug", "link")
        pages = [PageLink(p.title, p.get_absolute_url(), p.link == Page.Link.MENU) for p in linked]
        _held = Brand(
            row.name, row.accent, row.logo, row.welcome_html, row.announcement_html, tuple(pages)
        )
        _expired = False


def refresh_on_commit(**_: object) -> None:
    transaction.on_commit(refresh, robust=True)


def expire(**_: object) -> None:
    global _expired  # noqa: PLW0603
    _expired = True


async def refresh_forever() -> None:
    def quietly() -> None:
        # The sweep reports a database that is away.
        with suppress(OperationalError, InterfaceError):
            refresh()

    await repeat(quietly, REFRESH_SECONDS, logger, "Reading the site's name and look")
