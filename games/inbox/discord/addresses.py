"""A webhook's address comes from a user, so only its id and token are taken on trust."""

import re

from django.conf import settings

from games.inbox.push.addresses import Address, trusted

_PATH = re.compile(
    r"/api(?:/v[0-9]{1,2})?/webhooks/([0-9]{1,20}/[A-Za-z0-9_-]{1,200})/?"
    r"(?:\?(thread_id=[0-9]{1,20}))?"
)


def request_for(address: str) -> Address | None:
    """Where to post. None unless it is a webhook on one of Discord's hosts."""
    found = trusted(address, settings.DISCORD_HOSTS)
    if not (found and (parts := _PATH.fullmatch(found.path))):
        return None
    webhook, thread = parts.groups()
    # Without `wait`, Discord reports no error for a message that it failed to save.
    query = "wait=true" + (f"&{thread}" if thread else "")
    return Address(found.host, f"/api/v10/webhooks/{webhook}?{query}")
