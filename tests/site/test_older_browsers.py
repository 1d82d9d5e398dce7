"""The site's own files use nothing that the oldest supported browsers would fail on."""

import re

import pytest

from tests.support.site import CHECKOUT

# Each is missing from Safari 16.0, Firefox 108 or Chrome 108, which drop the rule or the script.
TOO_NEW = {
    "*.css": [
        r"light-dark\(",
        r"color-mix\(",
        r"oklch\(",
        r"@(property|container|scope|starting-style)",
        r"@media[^{]*[<>]",
        r"^\s*&",
        r":popover-open",
    ],
    "*.js": [
        r"\(\?<[=!]",
        r"\.(toSorted|toReversed|toSpliced|showPopover|hidePopover|checkVisibility)\(",
        r"\b(Object\.groupBy|Promise\.withResolvers|AbortSignal\.any|URL\.(canParse|parse))\(",
        r"\b(requestIdleCallback|scrollend)\b",
    ],
}


@pytest.mark.parametrize("kind", TOO_NEW)
def test_no_stylesheet_or_script_needs_a_new_browser(kind):
    files = list((CHECKOUT / "static").glob(kind))
    found = [
        f"{file.name}: {match[0]}"
        for file in files
        for match in re.finditer("|".join(TOO_NEW[kind]), file.read_text(), re.MULTILINE)
    ]
    assert files
    assert found == []
