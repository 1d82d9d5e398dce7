"""The traits that work by themselves, and that modifiers can limit as they do an action."""

# Each is a field of `Role`, and is given with what a form calls it.
PASSIVES = {
    "bulletproof": "Bulletproof",
    "ninja": "Ninja",
    "strongman": "Strongman",
    "macho": "Macho",
    "ascetic": "Ascetic",
    "inspects_as": "False reading",
    "shoots_visitors": "Shooting visitors",
}
# Those with a number of their own, which a role cop does not learn.
COUNTED = ("bulletproof", "ninja", "strongman")
# These belong to no one night, so only Backup can hold them back.
STANDING = ("chats", "encrypts", "last_shot")


def switch_of(trait: str) -> str:
    """The ability that switches it on, where it is Activated."""
    return f"switch_{trait}"
