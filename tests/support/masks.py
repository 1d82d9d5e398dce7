"""For comparing pages of two games without freezing the site, as tests/secrecy does."""

import re

TOKENS = re.compile(r"\b[A-Za-z0-9]{64}\b|\b[0-9a-f]{24}\b|\b[0-9a-f]{8}-[0-9a-f-]{27}\b")
ROW_IDS = re.compile(
    r'(name=\\?"phase\\?" value=\\?"|"phase": "|/game/|selected_action" value=")\d+'
)


def masked(text):
    return ROW_IDS.sub(r"\1", TOKENS.sub("", text))
