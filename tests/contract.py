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
    if media_type.endswith("json"):
        _validator(json.dumps(schema)).validate(answer.json())
    if answer.is_error:
        assert f"`{answer.json()['code']}`" in described["description"]


@cache
def _validator(schema):
    return Draft202012Validator(json.loads(schema) | {"components": _document()["components"]})


def _operation(method, path):
    for template, operations in _document()["paths"].items():
        pattern = template.replace("{id}", "[0-9a-f-]{36}").replace("{username}", "[^/]+")
        pattern = pattern.replace("{seat}", r"\d+")
        if re.fullmatch(pattern, path):
            return operations.get(method)
    return None


@cache
def _document():
    from tienlen_service.openapi import document

    parsed = json.loads(document())
    for schema in parsed["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return parsed
