from typing import Any

from django import template
from django.conf import settings

from mafiasite.accounts import proof
from mafiasite.accounts.logins import links
from mafiasite.accounts.models import UnprovedAddress, User

register = template.Library()


@register.simple_tag
def registration_closed() -> bool:
    """By invitation is not closed: its page says how to get one."""
    return bool(settings.REGISTRATION == "closed")


@register.inclusion_tag("account/waiting_address.html", takes_context=True)
def waiting_address(context: template.Context, user: User) -> dict[str, Any]:
    return {
        "waiting": UnprovedAddress.objects.filter(user=user).first(),
        "confirmed": user.email,
        "mail_enabled": settings.MAIL_ENABLED,
        "csrf_token": context.get("csrf_token"),
    }


@register.inclusion_tag("account/providers.html", takes_context=True)
def provider_buttons(context: template.Context, verb: str, claim: str = "") -> dict[str, Any]:
    request = context["request"]
    sent = {name: request.GET.get(name) for name in ("next", "invitation")}
    sent |= {"back": request.get_full_path(), "claim": claim}
    return {"providers": list(links.providers().values()), "verb": verb, "sent": sent}


@register.inclusion_tag("account/providers.html", takes_context=True)
def confirm_first(context: template.Context, to_do: str) -> dict[str, Any]:
    """Stands in for the password of an account that has none."""
    request = context["request"]
    if request.user.has_usable_password() or proof.is_fresh(request):
        return {}
    linked = set(links.working(request.user).values_list("provider", flat=True))
    return {
        "providers": [each for each in links.providers().values() if each.key in linked],
        "verb": "Confirm",
        "why": f"{to_do}, first confirm that it is you.",
        "sent": {"back": request.path, "confirm": "yes"},
    }
