"""A game whose roles the test chooses, on a served site, with its players logged in."""

import json

from tests.support.people import Person

SCRIPT = """
import json
from tests.support.cast import Cast, client_for
cast = Cast({roles!r})
sessions = {{name: client_for(name).cookies["sessionid"].value for name in cast.names}}
print(json.dumps([cast.url, sessions]))
"""


def deal(site, new_page, roles):
    """Returns a function that opens a browser for Ann, Bob and so on, who hold `roles` in order."""
    printed = site.manage("shell", "-c", SCRIPT.format(roles=roles))
    path, sessions = json.loads(printed.splitlines()[-1])

    def person(name, address=site.url, **options):
        one = Person(new_page(**options), site)
        one.name, one.game = name, address + path
        cookie = {"name": "sessionid", "value": sessions[name], "url": address}
        one.page.context.add_cookies([cookie])
        return one

    return person
