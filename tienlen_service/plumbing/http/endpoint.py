"""The base of every API view: the steps of an operation, in order."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request
from rest_framework.views import APIView

from tienlen_service.plumbing.http import bodies
from tienlen_service.plumbing.http.answers import respond
from tienlen_service.plumbing.http.fields import Input, validated, validated_query
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.throttles import address_of

_RENDERER = JSONRenderer()


class BaseEndpoint(APIView):
    # Query parameters that clients may add to any of this view's routes.
    harmless_query: tuple[str, ...] = ()

    json: Any = None
    body: dict[str, Any]
    query: dict[str, Any] = {}

    def setup(self, request: HttpRequest, *args: Any, **kwargs: Any) -> None:
        super().setup(request, *args, **kwargs)
        # Django's request, for Django's functions. DRF's would parse the body on reading `POST`.
        self.http_request = request

    @property
    def address(self) -> str:
        return address_of(self.request)

    def run(self, op: operation, method: Callable[[], object]) -> HttpResponseBase:
        self.read(op)
        return self.perform(op, method)

    def read(self, op: operation) -> None:
        if op.query or self.http_request.META.get("QUERY_STRING"):
            given = self.request.query_params
            if op.query or set(given) - set(self.harmless_query):
                self.query = validated_query(op.query or Input, given)
        if op.body:
            self.json = bodies.read_json(self.http_request)

    def perform(self, op: operation, method: Callable[[], object]) -> HttpResponseBase:
        self.check(op)
        return respond(method(), op.status)

    def check(self, op: operation) -> None:
        if op.checks_body:
            self.body = validated(op.body, self.with_defaults(self.json))
        if self.request.method == "POST":
            self.before_post()

    def with_defaults(self, body: Any) -> Any:
        """For defaults that depend on the caller or on the body, which is not yet validated."""
        return body

    def before_post(self) -> None:
        """For slow work, such as hashing a password: no transaction has begun yet."""

    def perform_content_negotiation(
        self, request: Request, force: bool = False
    ) -> tuple[BaseRenderer, str]:
        """Each route has one format, whatever `Accept` says."""
        return _RENDERER, "application/json"
