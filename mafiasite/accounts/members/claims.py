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
    held: dict[int, Claim] = {}
    refused = []
    # Not in one transaction, which on SQLite would hold up every vote for a long list.
    for line, typed in listed:
        try:
            claim = _hold(typed)
            held[claim.pk] = claim
        except ValidationError as error:
            refused.append(Refusal(line, typed, error.messages[0]))
    return list(held.values()), refused


def _hold(typed: str) -> Claim:
    if not typed:
        raise ValidationError("That line has no name.")
    names.validate_name(typed)
    name, key = names.normalize_name(typed), names.name_key(typed)
    if why := User.objects.why_taken(name):
        if claim := Claim.objects.filter(name_key=key).first():
            return claim
        raise ValidationError(_FOR_STAFF.get(why, why))
    return Claim.objects.get_or_create(name_key=key, defaults={"name": name})[0]
