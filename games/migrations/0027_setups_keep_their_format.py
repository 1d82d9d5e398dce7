"""A setup in the site's list that names no format is in format 1. Unsaid, it would now mean 2."""

import re
from typing import Any

from django.db import migrations

_FENCE = re.compile(r"\A\ufeff?(?:\s*```\w* *\r?\n)?")


def with_format(source: str) -> str:
    opening = _FENCE.match(source)
    start = opening.end() if opening else 0
    head, text = source[:start], source[start:]
    if text.lstrip().startswith("{"):
        # Inside a JSON string, these quotes would have backslashes.
        if re.search(r'(?i)[{,]\s*"\s*format\s*"\s*:', text):
            return source
        return head + text.replace("{", '{"format": 1, ', 1)
    if re.search(r"""(?im)^\s*["']?format["']?\s*=\s*["']?1""", text):
        return source
    return f"{head}format = 1\n{text}"


def name_the_format(apps: Any, schema_editor: Any) -> None:
    setups = apps.get_model("games", "Setup").objects.using(schema_editor.connection.alias)
    for pk, source in list(setups.filter(shipped=False).values_list("pk", "source")):
        setups.filter(pk=pk).update(source=with_format(source))


class Migration(migrations.Migration):
    dependencies = [("games", "0026_edits")]
    operations = [migrations.RunPython(name_the_format, migrations.RunPython.noop)]
