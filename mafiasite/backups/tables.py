"""Rows out of and into either database, as they are: no signals, defaults or automatic times."""

from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any

from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.loader import MigrationLoader
from django.db.models.functions import Cast
from django.utils.duration import duration_iso_string

from mafiasite.backups.archive import BackupError, Row, TableStart

Tables = dict[str, type[models.Model]]
Migration = tuple[str, str]
BATCH = 200
# A picture's row can hold megabytes.
BATCH_OF_FILES = 4


def applied_migrations() -> list[Migration]:
    return sorted(MigrationLoader(connection).applied_migrations)


def tables_at(migrations: Iterable[Migration]) -> Tables:
    """Every table as those migrations leave it, which may not be as today's models have it."""
    loader = MigrationLoader(None)
    replaced = {key for squashed in loader.replacements.values() for key in squashed.replaces}
    known = [key for key in migrations if key not in replaced]
    if unknown := [key for key in known if key not in loader.graph.nodes]:
        raise BackupError(
            f"The data is from a newer Mafiasite, with the migration {'.'.join(unknown[0])}. "
            "Upgrade this one first."
        )
    apps = loader.graph.make_state(known, real_apps=loader.unmigrated_apps).apps
    found = apps.get_models(include_auto_created=True)
    return {m._meta.db_table: m for m in found if m._meta.managed and not m._meta.proxy}


def _fields(model: type[models.Model]) -> dict[str, Any]:
    fields: Iterable[Any] = model._meta.local_concrete_fields
    return {field.column: field for field in fields if not field.generated}


def _batch_size(fields: Iterable[Any]) -> int:
    return BATCH_OF_FILES if any(isinstance(f, models.BinaryField) for f in fields) else BATCH


def dump(tables: Tables) -> Iterator[TableStart | Row]:
    for name, model in sorted(tables.items()):
        fields = _fields(model)
        yield TableStart(table=name, columns=list(fields))
        # JSON goes as its text, which keeps JSON's null apart from SQL's.
        wanted = [
            Cast(f.attname, models.TextField()) if isinstance(f, models.JSONField) else f.attname
            for f in fields.values()
        ]
        rows = model._base_manager.order_by("pk").values_list(*wanted)
        for row in rows.iterator(_batch_size(fields.values())):
            yield [_plain(value) for value in row]


def _plain(value: Any) -> Any:
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, timedelta):
        return duration_iso_string(value)
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _stored(field: Any, value: Any) -> Any:
    if value is None or isinstance(field, models.JSONField):
        return value
    value = b64decode(value) if isinstance(field, models.BinaryField) else field.to_python(value)
    return field.get_db_prep_save(value, connection)


def replace(tables: Tables, lines: Iterable[TableStart | Row]) -> None:
    """The caller holds a transaction, to whose end the foreign keys wait."""
    quote, waiting = connection.ops.quote_name, dict(tables)
    with connection.cursor() as cursor:
        for statement in connection.ops.sql_flush(no_style(), list(tables), reset_sequences=True):
            cursor.execute(statement)
        fields: list[Any] = []
        insert, batch, most = "", list[Row](), BATCH
        for line in lines:
            if batch and (len(batch) == most or isinstance(line, TableStart)):
                cursor.executemany(insert, batch)
                batch = []
            if isinstance(line, TableStart):
                by_column = _fields(waiting.pop(line.table)) if line.table in waiting else {}
                if by_column.keys() != set(line.columns):
                    raise BackupError(f"That backup's {line.table} does not fit its migrations.")
                fields = [by_column[column] for column in line.columns]
                most = _batch_size(fields)
                names, slots = ", ".join(map(quote, line.columns)), ", ".join(["%s"] * len(fields))
                insert = f"INSERT INTO {quote(line.table)} ({names}) VALUES ({slots})"  # noqa: S608
            else:
                batch.append([_stored(*pair) for pair in zip(fields, line, strict=True)])
        if batch:
            cursor.executemany(insert, batch)
    if waiting:
        raise BackupError(f"That backup is damaged: it lacks {min(waiting)}.")
    connection.check_constraints()


def _counted(tables: Tables) -> Tables:
    return {name: m for name, m in tables.items() if isinstance(m._meta.pk, models.AutoField)}


def last_ids(tables: Tables) -> dict[str, int]:
    found = {}
    with connection.cursor() as cursor:
        for name, model in _counted(tables).items():
            if connection.vendor == "sqlite":
                cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [name])
            else:
                cursor.execute(
                    "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))",
                    [connection.ops.quote_name(name), model._meta.pk.column],
                )
            found[name] = cursor.fetchone()[0] or 0
    return found


def resume_ids(tables: Tables, given_out: dict[str, int]) -> None:
    """A deleted user's id must never come back: links and lists of readers still name it."""
    with connection.cursor() as cursor:
        for name, model in _counted(tables).items():
            highest = model._base_manager.aggregate(highest=models.Max("pk"))["highest"]
            if not (last := max(highest or 0, given_out.get(name, 0))):
                continue
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [name, last])
            else:
                cursor.execute(
                    "SELECT setval(pg_get_serial_sequence(%s, %s), %s)",
                    [connection.ops.quote_name(name), model._meta.pk.column, last],
                )
