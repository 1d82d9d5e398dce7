"""Django's mail backend, able to log in with a name or password that is not ASCII."""

import smtplib
from base64 import b64encode
from typing import Any

from django.core.mail.backends import smtp

LOGGED_IN = 235


class _Plain(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, **options)
        # smtplib encodes only ASCII, though PLAIN is defined for UTF-8 (RFC 4616).
        self.ehlo_or_helo_if_needed()
        secret = b64encode(f"\0{user}\0{password}".encode()).decode()
        code, words = self.docmd("AUTH", f"PLAIN {secret}")
        if code != LOGGED_IN:
            raise smtplib.SMTPAuthenticationError(code, words)
        return code, words


class _Secure(_Plain, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _Secure if self.use_ssl else _Plain
