"""Holding names for members who have yet to come."""

from typing import NamedTuple

from django.core.exceptions import ValidationError

from mafiasite.accounts import names
from mafiasite.accounts.models import NAME_HELD, NAME_TAKEN, Claim, User

_FOR_STAFF = {
    NAME_HELD: "It looks too much like another held name.",
    NAME_TAKEN: "An account already has that name. If it is not theirs, rename that account.",
}


class Refusal(NamedTuple):
    line: int
    name: str
    why: str


def hold(listed: list[tuple[int, str]]) -> tuple[list[Claim], list[Refusal]]:
    """A name that is held already keeps its link, so a list can be sent again."""
    faults = {typed: _fault(typed) for _, typed in listed}
    taken = User.objects.which_taken([typed for typed, fault in faults.items() if not fault])
    held = set(Claim.objects.values_list("name_key", flat=True))
    # The new claims are by look, since two names in one list can also be alike.
    new: dict[str, Claim] = {}
    keys, refused = [], []
    for line, typed in listed:
        if faults[typed]:
            refused.append(Refusal(line, typed, faults[typed]))
            continue
        key, look = names.name_key(typed), names.look_key(typed)
        if key not in held:
            if why := taken.get(typed) or (look in new and NAME_HELD):
                refused.append(Refusal(line, typed, _FOR_STAFF.get(why, why)))
                continue
            new[look] = Claim(name=names.normalize_name(typed), name_key=key, name_look=look)
            held.add(key)
        keys.append(key)
    # A second tap sends the list twice at once, and both answers must show the same links.
    Claim.objects.bulk_create(new.values(), ignore_conflicts=True)
    claims = Claim.objects.in_bulk(keys, field_name="name_key")
    return [claims[key] for key in dict.fromkeys(keys) if key in claims], refused


def _fault(typed: str) -> str:
    if not typed:
        return "That line has no name."
    try:
        names.validate_name(typed)
    except ValidationError as error:
        return error.messages[0]
    return ""
