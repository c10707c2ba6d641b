"""Writes the client's types, operations and errors from the OpenAPI document: `make client`.

Generators of whole clients make classes that fail on a value that the API has gained since. These
types only describe the plain dictionaries that JSON gives, so nothing newer can break them.
"""

import json
import keyword
import re
import subprocess
import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]

PACKAGE = Path(__file__).parent / "tienlen_client"
_MARK = "Generated from the OpenAPI document by `make client`. Do not edit."
_PLAIN = {"string": "str", "integer": "int", "number": "float", "boolean": "bool", "null": "None"}


def sources(document: Json) -> dict[str, str]:
    """By file name."""
    schemas = dict(document["components"]["schemas"])
    operations = []
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            operations.append(_operation(method, path.removeprefix("/api/v1"), operation, schemas))
    codes = schemas["Problem"]["properties"]["code"]["enum"]
    types = [_typed_dict(name, schemas[name]) for name in sorted(schemas) if name[-4:] != "Page"]
    files = {
        "types.py": [
            f'"""What the API takes and gives.\n\n{_MARK}\n"""',
            "from typing import Any, Literal, NotRequired, TypedDict",
            *types,
        ],
        "operations.py": [
            f'"""Every operation of the API.\n\n{_MARK}\n"""',
            '# mypy: disable-error-code="empty-body"',
            "from typing import Unpack",
            "from tienlen_client import types",
            "from tienlen_client.calls import Event, Paged, Records, Single, Streamed, route",
            "class Operations:",
            *(textwrap.indent(each, "    ") for each in operations),
        ],
        "errors.py": [
            f'"""An exception for each code of the API.\n\n{_MARK}\n"""',
            "from tienlen_client.problems import ApiError",
            *(f"class {_camel(code)}(ApiError, code={code!r}): ..." for code in sorted(set(codes))),
        ],
    }
    return {name: _formatted(name, "\n\n".join(parts)) for name, parts in files.items()}


def _operation(method: str, path: str, operation: Json, schemas: Json) -> str:
    """Adds the type of its query to `schemas`."""
    name, parameters = operation["operationId"], operation.get("parameters", [])
    in_path = {each["name"]: _type(each["schema"]) for each in parameters if each["in"] == "path"}
    query = {each["name"]: each["schema"] for each in parameters if each["in"] == "query"}
    arguments = [
        "self",
        *(f"{part}: {in_path[part]}" for part in re.findall(r"{(\w+)}", path)),
        "/",
    ]
    body = operation.get("requestBody", {}).get("content", {}).get("application/json")
    if body:
        assert query.keys() <= schemas[_named(body["schema"])]["properties"].keys(), name
        arguments.append(f"**body: Unpack[types.{_named(body['schema'])}]")
    elif query:
        schemas[f"{_camel(name)}Query"] = {"properties": query}
        arguments.append(f"**query: Unpack[types.{_camel(name)}Query]")
    kind, answer = _answer(operation["responses"][min(operation["responses"])], schemas)
    about = [operation["summary"], *operation["description"].split("\n\n")]
    doc = "\n\n".join(textwrap.fill(paragraph, 88) for paragraph in about)
    return (
        f"@{kind}\n@route({method.upper()!r}, {path!r})\n"
        f"def {name}({', '.join(arguments)}) -> {answer}:\n"
        + textwrap.indent(f'"""{doc}\n"""', "    ")
    )


def _answer(response: Json, schemas: Json) -> tuple[str, str]:
    content = response.get("content", {})
    if "text/event-stream" in content:
        return "Streamed", "Event"
    if "application/x-ndjson" in content:
        return "Records", "types.Record"
    if "application/json" not in content:
        is_text = any(media_type.startswith("text/") for media_type in content)
        return "Single", "str" if is_text else "bytes" if content else "None"
    name = _named(content["application/json"]["schema"])
    if name.endswith("Page"):
        return "Paged", f"types.{_named(schemas[name]['properties']['results']['items'])}"
    return "Single", f"types.{name}"


def _typed_dict(name: str, schema: Json) -> str:
    fields = {}
    for field, part in schema["properties"].items():
        # Quoted, as a type may be defined further down.
        hint = repr(_type(part)) if "$ref" in json.dumps(part) else _type(part)
        fields[field] = hint if field in schema.get("required", ()) else f"NotRequired[{hint}]"
    if any(map(keyword.iskeyword, fields)):
        listed = ", ".join(f"{field!r}: {hint}" for field, hint in fields.items())
        return f"{name} = TypedDict({name!r}, {{{listed}}})"
    return f"class {name}(TypedDict):\n" + "\n".join(f"    {f}: {t}" for f, t in fields.items())


def _type(schema: Json) -> str:
    return " | ".join(sorted(dict.fromkeys(_options(schema)), key="None".__eq__))


def _options(schema: Json) -> Iterator[str]:
    kinds = schema.get("type", [])
    if "$ref" in schema:
        yield _named(schema)
    elif branches := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
        for branch in branches:
            yield from _options(branch)
    elif "enum" in schema:
        yield f"Literal{[value for value in schema['enum'] if value is not None]}"
        yield from ["None"] * (None in schema["enum"])
    else:
        for kind in [kinds] if isinstance(kinds, str) else kinds or [""]:
            if kind == "array":
                yield f"list[{_type(schema.get('items', {}))}]"
            elif kind == "object":
                yield f"dict[str, {_type(schema.get('additionalProperties', {}))}]"
            else:
                yield _PLAIN.get(kind, "Any")


def _named(schema: Json) -> str:
    return str(schema["$ref"].rpartition("/")[2])


def _camel(name: str) -> str:
    return name.title().replace("_", "")


def _formatted(name: str, source: str) -> str:
    for step in (["check", "--quiet", "--fix-only"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *step, "--stdin-filename", str(PACKAGE / name)]
        source = subprocess.check_output(ruff, input=source, encoding="utf-8")
    return source


if __name__ == "__main__":
    for file, text in sources(json.load(sys.stdin)).items():
        (PACKAGE / file).write_text(text, encoding="utf-8")
