"""The served OpenAPI document, and the last touches that drf-spectacular cannot infer."""

import copy
import json
import re
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from drf_spectacular.generators import SchemaGenerator

from games.schemas.fields import RULE_CODES
from tienlen_service.plumbing import problems
from tienlen_service.plumbing.http import operations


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
        text = json.dumps(generator().get_schema(public=True), ensure_ascii=False, default=str)
    return re.sub(r"(?<=#/components/schemas/)\w+", lambda name: _public_name(name[0]), text)


def finish(result: dict[str, Any], **_: Any) -> dict[str, Any]:
    schemas = result["components"]["schemas"]
    for name, schema in copy.deepcopy(operations.schemas).items():
        schema.pop("title")
        if schemas.setdefault(_public_name(name), schema) is not schema:
            raise TypeError(f"two bodies or answers are called {_public_name(name)}")
    schemas["Problem"]["properties"]["code"]["enum"] = [*problems.STATUSES, *RULE_CODES]
    result["components"]["securitySchemes"] = {
        "token": {"type": "http", "scheme": "bearer"},
        "session": {"type": "apiKey", "in": "cookie", "name": "sessionid"},
        "app": {
            "type": "oauth2",
            "description": "With PKCE (S256), or by the device grant. "
            "`/.well-known/oauth-authorization-server` lists the endpoints.",
            "flows": {
                "authorizationCode": {
                    "authorizationUrl": "/oauth/authorize",
                    "tokenUrl": "/oauth/token",
                    "scopes": {"read": "See, but no hand in play.", "play": "Read and play."},
                }
            },
        },
    }
    _tidy(result)
    return result


def _public_name(name: str) -> str:
    """`MoveJson` is `Move`, and `Page[MoveJson]` (`Page_MoveJson_`) is `MovePage`."""
    return re.sub(r"Page_(\w+)_", r"\1Page", name).replace("Json", "")


def _tidy(node: Any) -> None:
    if isinstance(node, dict):
        node.pop("x-spec-enum-id", None)
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        _tidy(child)
