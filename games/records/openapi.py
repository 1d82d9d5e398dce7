"""The OpenAPI document, made from the models that check each query and shape each reply."""

from functools import cache
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue, models_json_schema

from games.records import export_shapes, shapes
from games.records.api import ENDPOINTS, ROOT, Endpoint

Json = dict[str, Any]

_REF = "#/components/schemas/{model}"
_ABOUT = (
    "The public side of every game, for bots. It is read-only and needs no key. It always gives"
    " the spectator's view, whoever is logged in. Times are in UTC. Version 1 may gain fields and"
    " values, so ignore those that you do not know; it will never lose or change one."
)


class _Schemas(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: JsonSchemaValue, parent_key: str | None = None) -> JsonSchemaValue:
        return value

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().model_schema(schema)
        # A client that refused unknown fields would break when one was added.
        found.pop("additionalProperties", None)
        return found


@cache
def document() -> Json:
    models = [endpoint.reply for endpoint in ENDPOINTS]
    models += [shapes.ErrorReply, export_shapes.Export]
    _, schemas = models_json_schema(
        [(model, "serialization") for model in models], ref_template=_REF, schema_generator=_Schemas
    )
    return {
        "openapi": "3.1.0",
        "info": {"title": "Mafiasite API", "version": "1", "description": _ABOUT},
        "paths": {ROOT + endpoint.path: {"get": _operation(endpoint)} for endpoint in ENDPOINTS},
        "components": {"schemas": dict(sorted(schemas["$defs"].items()))},
    }


def _operation(endpoint: Endpoint) -> Json:
    fields = endpoint.query.model_json_schema(schema_generator=_Schemas)["properties"]
    parameters = [_parameter(name, schema) for name, schema in fields.items()]
    responses = {"200": _response(endpoint.reply.__doc__ or "", endpoint.reply)}
    if parameters:
        responses["400"] = _response("A parameter is not valid.", shapes.ErrorReply)
    if "{slug}" in endpoint.path:
        slug = {"name": "slug", "in": "path", "required": True, "schema": {"type": "string"}}
        parameters.insert(0, slug | {"description": "The game's name in addresses."})
        missing = "game or public room" if "room" in fields else "game"
        responses["404"] = _response(f"There is no such {missing}.", shapes.ErrorReply)
    responses["429"] = _response("Too many requests: see Retry-After.", shapes.ErrorReply)
    return {
        "operationId": endpoint.name,
        "summary": endpoint.summary,
        "parameters": parameters,
        "responses": responses,
    }


def _parameter(name: str, schema: Json) -> Json:
    description = schema.pop("description")
    # A query string cannot say null: an optional parameter is left out instead.
    given = schema["anyOf"][0] if "anyOf" in schema else schema
    return {"name": name, "in": "query", "description": description, "schema": given}


def _response(description: str, shape: type[shapes.Shape]) -> Json:
    schema = {"$ref": _REF.format(model=shape.__name__)}
    return {"description": description, "content": {"application/json": {"schema": schema}}}
