"""Makes the site's links work in a saved file: posts are in the file, the rest is on the site."""

import re
from html import escape, unescape
from urllib.parse import urljoin, urlsplit

from games.play.thread.rooms import OpenRoom

# Users' text cannot match, since its angle brackets were escaped when it was posted.
_LINK = re.compile(r'(<a\s(?:[^<>]*?\s)?href=")([^"]*)')
_NUMBER = "([1-9][0-9]{0,8})"


class FileLinks:
    def __init__(self, site: str, game_url: str, rooms: dict[str, OpenRoom]) -> None:
        self.site = site
        self.rooms = rooms
        self._keys = {room.url: key for key, room in rooms.items()}
        self._permalink = re.compile(rf"{re.escape(game_url)}rooms/([\w-]+)/{_NUMBER}/?")

    def rewrite(self, html: str, page: str) -> str:
        """`page` is the path of the page that the HTML was written for."""
        return _LINK.sub(lambda link: link[1] + escape(self._target(unescape(link[2]), page)), html)

    def _target(self, href: str, page: str) -> str:
        if href.startswith("#") and not re.fullmatch(f"#p{_NUMBER}", href):
            return href
        try:
            url = urljoin(self.site + page, href)
            parts = urlsplit(url)
        except ValueError:
            return href
        if f"{parts.scheme}://{parts.netloc}" != self.site:
            return href
        key, number = "", 0
        if found := self._permalink.fullmatch(parts.path):
            key, number = found[1], int(found[2])
        elif found := re.fullmatch(f"p{_NUMBER}", parts.fragment):
            key, number = self._keys.get(parts.path, ""), int(found[1])
        in_file = key in self.rooms and number <= self.rooms[key].last_number
        return f"#{key}-p{number}" if in_file else url
