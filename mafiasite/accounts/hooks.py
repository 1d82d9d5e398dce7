"""How the rest of the site takes part in what happens to an account. Each is sent the `user`."""

from typing import Any

from django.dispatch import Signal

# Answer with context for the page that asks whether to delete the account.
asking_to_delete = Signal()
# The account is about to go, and no transaction has begun.
before_deleting = Signal()
# In the transaction that deletes it.
deleting = Signal()
# Answer with the sections of the user's export: each a title and its batches of rows.
exporting = Signal()
# Also sent `staff`. Answer with the reason why they may not ban this user, if there is one.
asking_to_ban = Signal()
# Staff have just renamed them, and that is committed.
renamed = Signal()
# Staff have just suspended them from joining games.
suspended = Signal()


def answers(signal: Signal, **arguments: Any) -> list[Any]:
    return [answer for _, answer in signal.send(None, **arguments) if answer]
