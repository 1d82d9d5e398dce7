"""The OpenAPI document, laid out for people."""

import re
from dataclasses import dataclass
from typing import Any

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from games.records.openapi import Json, document


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    type: str
    description: SafeString


def reference_context() -> dict[str, Any]:
    spec = document()
    return {
        "info": spec["info"],
        "operations": [_operation(path, item["get"]) for path, item in spec["paths"].items()],
        "schemas": [_schema(name, each) for name, each in spec["components"]["schemas"].items()],
    }


def _operation(path: str, operation: Json) -> Json:
    return {
        "id": operation["operationId"],
        "path": path,
        "summary": operation["summary"],
        "parameters": [
            Row(each["name"], _accepted(each["schema"]), _prose(each["description"]))
            for each in operation["parameters"]
        ],
        "replies": [
            Row(
                status,
                _type(reply["content"]["application/json"]["schema"]),
                _prose(reply["description"]),
            )
            for status, reply in operation["responses"].items()
        ],
    }


def _schema(name: str, schema: Json) -> Json:
    fields = schema["properties"].items()
    return {
        "name": name,
        "description": _prose(schema["description"]),
        "fields": [Row(key, _type(field), _prose(field["description"])) for key, field in fields],
    }


def _type(schema: Json) -> SafeString:
    if "$ref" in schema:
        return format_html('<a href="#{0}">{0}</a>', schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return format_html("{} or {}", *map(_type, schema["anyOf"]))
    if "items" in schema:
        return format_html("list of {}", _type(schema["items"]))
    return escape(schema.get("format", schema["type"]))


def _accepted(schema: Json) -> str:
    words = [" | ".join(schema["enum"]) if "enum" in schema else schema["type"]]
    if "maximum" in schema:
        words.append(f"{schema['minimum']} to {schema['maximum']:,}")
    if "default" in schema:
        words.append(f"default {schema['default']}")
    return "; ".join(words)


def _prose(text: str) -> SafeString:
    return mark_safe(re.sub("`([^`]+)`", r"<code>\1</code>", escape(text)))  # noqa: S308
