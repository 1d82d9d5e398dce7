"""Reset and verification mail. It is sent while its reader waits, so a failure is told at once."""

import logging
import smtplib

from django.core import mail

from mafiasite.logs import describe

logger = logging.getLogger(__name__)


def server_answers() -> bool:
    """Asked before every reset, so that the answer cannot show whether an account exists."""
    try:
        with mail.get_connection():
            return True
    except OSError as error:
        report(error)
        return False


def report(error: OSError) -> None:
    logger.error(
        "A reset or verification mail was not sent (%s), and will not be tried again. Check"
        " EMAIL_URL and MAFIASITE_MAIL_FROM with `mafiasite sendtestemail ADDRESS`."
        " `mafiasite resetlink NAME` resets a password without mail.",
        _cause(error),
    )


def _cause(error: OSError) -> str:
    """Never the server's words, which can hold the address."""
    if isinstance(error, smtplib.SMTPResponseException):
        return f"{describe(error)} {error.smtp_code}"
    return describe(error)
