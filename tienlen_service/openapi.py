"""The served OpenAPI document, and the last touches that drf-spectacular cannot infer."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.generators import SchemaGenerator

from games.api.schema import RULE_CODES
from tienlen_service.plumbing import problems


class _Authentication(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "accounts.api.authentication.TokenOrSession"
    name = ["token", "session"]

    def get_security_definition(self, auto_schema: Any) -> list[dict[str, str]]:
        return [
            {"type": "http", "scheme": "bearer"},
            {"type": "apiKey", "in": "cookie", "name": "sessionid"},
        ]


@csrf_exempt
def document_view(request: HttpRequest) -> HttpResponse:
    if request.method not in ("GET", "HEAD"):
        response = problems.method_not_allowed().response()
        response["Allow"] = "GET, HEAD"
        return response
    return HttpResponse(document(), "application/json")


@cache
def document() -> str:
    generator: Any = SchemaGenerator
    with translation.override("en"):
        return json.dumps(generator().get_schema(public=True), ensure_ascii=False, default=str)


def finish(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    schemas = result["components"]["schemas"]
    schemas["Problem"]["properties"]["code"]["enum"] = [*problems.STATUSES, *RULE_CODES]
    for node in _nodes(result):
        node.pop("x-spec-enum-id", None)
    return result


def _nodes(node: Any) -> Iterator[dict[str, Any]]:
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from _nodes(child)
