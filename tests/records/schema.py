"""Checks JSON against the OpenAPI document as served, without the models that made either."""

from datetime import datetime

TYPES = {
    "object": dict,
    "array": list,
    "string": str,
    "integer": int,
    "boolean": bool,
    "null": type(None),
}
KNOWN = {"type", "properties", "required", "items", "minimum", "const", "format"}


def check(value, schema, document):
    """Stricter than JSON Schema: a field or a keyword that it does not know is a failure."""
    if "$ref" in schema:
        name = schema["$ref"].removeprefix("#/components/schemas/")
        return check(value, document["components"]["schemas"][name], document)
    if "anyOf" in schema:
        given, null = schema["anyOf"]
        return check(value, null if value is None else given, document)
    assert set(schema) <= KNOWN | {"title", "description"}
    assert type(value) is TYPES[schema["type"]]
    assert value == schema.get("const", value)
    if "minimum" in schema:
        assert value >= schema["minimum"]
    if "format" in schema:
        assert schema["format"] == "date-time"
        assert datetime.fromisoformat(value).utcoffset().total_seconds() == 0
    if isinstance(value, dict):
        assert set(value) == set(schema["properties"]) == set(schema["required"])
        for key, item in value.items():
            check(item, schema["properties"][key], document)
    if isinstance(value, list):
        for item in value:
            check(item, schema["items"], document)
    return None
