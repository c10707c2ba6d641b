"""Checks an answer against the served OpenAPI document, allowing no field that it lacks."""

import json
import re
from functools import cache

from jsonschema_rs import Draft202012Validator


def check_answer(answer):
    answer.read()
    assert answer.status_code != 500
    operation = _operation(answer.request.method.lower(), answer.request.url.path.rstrip("/"))
    if operation is None:
        return
    described = operation["responses"][str(answer.status_code)]
    if not answer.content and "content" not in described:
        return
    media_type = answer.headers["content-type"].partition(";")[0]
    schema = described["content"][media_type]["schema"]
    if media_type.endswith(("/json", "+json")):
        _validator(json.dumps(schema)).validate(answer.json())
    if answer.is_error:
        assert f"`{answer.json()['code']}`" in described["description"]


@cache
def _validator(schema):
    return Draft202012Validator(json.loads(schema) | {"components": _document()["components"]})


def _operation(method, path):
    return next((item.get(method) for route, item in _routes() if route.fullmatch(path)), None)


@cache
def _routes():
    """`/games/quick` comes before `/games/{id}`."""
    paths = sorted(_document()["paths"].items(), key=lambda each: each[0].count("{"))
    return [(re.compile(re.sub(r"{(\w+)}", _pattern, path)), item) for path, item in paths]


def _pattern(parameter):
    return {"id": "[0-9a-f-]{36}", "seat": r"\d+"}.get(parameter[1], "[^/]+")


@cache
def _document():
    from tienlen_service.openapi import document

    parsed = json.loads(document())
    for schema in parsed["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return parsed
