"""Which providers the environment sets. Never the database: staff could then add their own."""

import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from mafiasite.address import origin_of

DISCORD, OIDC = "discord", "oidc"
_WELL_KNOWN = "/.well-known/openid-configuration"


@dataclass(frozen=True, slots=True)
class Provider:
    slug: str
    name: str
    client_id: str
    secret: str = field(repr=False)
    issuer: str = ""

    @property
    def key(self) -> str:
        """Stored with each link. Another issuer may give the same ids to other people."""
        return self.issuer or self.slug


def read_providers() -> dict[str, Provider]:
    found = []
    if given := _all_or_none("MAFIASITE_DISCORD_CLIENT_ID", "MAFIASITE_DISCORD_SECRET"):
        found.append(Provider(DISCORD, "Discord", *given))
    name = os.environ.get("MAFIASITE_OIDC_NAME", "").strip()
    if given := _all_or_none(
        "MAFIASITE_OIDC_CLIENT_ID", "MAFIASITE_OIDC_SECRET", "MAFIASITE_OIDC_ISSUER"
    ):
        issuer = _issuer(given[2])
        found.append(Provider(OIDC, name or urlsplit(issuer).netloc, given[0], given[1], issuer))
    return {provider.slug: provider for provider in found}


def _all_or_none(*names: str) -> list[str]:
    given = {name: os.environ.get(name, "").strip() for name in names}
    missing = [name for name in names if not given[name]]
    if missing and any(given.values()):
        present = next(name for name in names if given[name])
        raise ImproperlyConfigured(f"{present} is set, so set {' and '.join(missing)} too.")
    return [] if missing else list(given.values())


def _issuer(url: str) -> str:
    """Only TLS shows that an answer is the provider's own."""
    origin = origin_of("/".join(url.split("/")[:3])) or ""
    is_local = urlsplit(origin).hostname in {"localhost", "127.0.0.1", "::1"}
    issuer = url.removesuffix(_WELL_KNOWN).rstrip("/")
    if not (origin.startswith("https:") or is_local) or "?" in url or len(issuer) > 200:
        raise ImproperlyConfigured(
            "MAFIASITE_OIDC_ISSUER must be an https address of up to 200 characters, such as "
            f"https://id.example.org/realms/mafia. It is {url!r}."
        )
    return issuer
