"""Reads daybit's OpenAPI document on standard input, and prints its schemas as pydantic models.

The models must also read the answers of later servers, so the schemas are loosened first.
"""

import json
import subprocess
import sys
from typing import Any

Schema = dict[str, Any]

# The server applies these, and a later one may change them.
LEFT_TO_THE_SERVER = {
    "default",
    "maxItems",
    "maxLength",
    "maximum",
    "minItems",
    "minLength",
    "minimum",
    "pattern",
    "propertyNames",
    "uniqueItems",
}

GENERATOR = [
    "datamodel-codegen",
    "--input-file-type=openapi",
    "--output-model-type=pydantic_v2.BaseModel",
    "--target-python-version=3.10",
    "--base-class=daybit._model.Model",
    "--collapse-root-models",
    "--enum-field-as-literal=all",
    "--use-annotated",
    "--use-field-description",
    "--use-schema-description",
    "--use-single-line-docstring",
    "--use-type-alias",
    "--formatters=builtin",
    '--custom-file-header="""Generated from the OpenAPI document by `./check generate`."""',
]


def loosen(schema: Schema) -> Schema:
    """Drops limits and defaults, and lets objects gain fields and enums gain names."""
    loose = {key: value for key, value in schema.items() if key not in LEFT_TO_THE_SERVER}
    loose.pop("examples", None)
    if loose.get("additionalProperties") is False:
        del loose["additionalProperties"]
    for key in ("additionalProperties", "items"):
        if isinstance(loose.get(key), dict):
            loose[key] = loosen(loose[key])
    for key in ("allOf", "anyOf", "oneOf"):
        if key in loose:
            loose[key] = [loosen(member) for member in loose[key]]
    if "properties" in loose:
        loose["properties"] = loosen_each(loose["properties"])
    if "enum" in loose:
        any_name = {"type": loose.pop("type")}
        known_name = {**any_name, "enum": loose.pop("enum")}
        loose["anyOf"] = [known_name, any_name]
    return loose


def loosen_each(schemas: dict[str, Schema]) -> dict[str, Schema]:
    return {name: loosen(schema) for name, schema in schemas.items()}


def main() -> None:
    document = json.load(sys.stdin.buffer)
    schemas = loosen_each(document["components"]["schemas"])
    # So that a day is a `datetime.date`.
    schemas["Day"]["format"] = "date"
    document["components"]["schemas"] = schemas
    subprocess.run(GENERATOR, input=json.dumps(document), text=True, check=True)


if __name__ == "__main__":
    main()
